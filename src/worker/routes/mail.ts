import { z } from "@hono/zod-openapi";
import pMap from "p-map";
import { Bucket } from "../../store/bucket.ts";
import { r2Keys } from "../../store/keys.ts";
import { CONNECTIONS } from "../../store/retry.ts";
import { domainParams, existingDomain, json, nextCursor, pageQuery, route, router } from "../api.ts";
import { resultShape } from "./extract.ts";

const path = "/v1/domains/{domain}/mail";

const mailShape = z
  .object({
    id: z.string(),
    recipient: z.string(),
    messageId: z.string().nullable(),
    receivedAt: z.iso.datetime(),
    authenticated: z.boolean().describe("It is proven to come from its source. A forwarded mail is not."),
    result: resultShape,
  })
  .meta({ id: "MailResult" });

export type MailResult = z.infer<typeof mailShape>;

const list = route("admin", {
  method: "get",
  path,
  summary: "List the results of routed mail",
  request: {
    params: domainParams,
    query: pageQuery(200, 50).extend({ recipient: z.string().toLowerCase().optional() }),
  },
  responses: { 200: json("Newest first.", z.object({ mail: z.array(mailShape), cursor: nextCursor })) },
});

const remove = route("admin", {
  method: "delete",
  path: `${path}/{id}`,
  summary: "Delete a result before it expires",
  request: { params: domainParams.extend({ id: z.hex().length(32) }) },
  responses: { 204: { description: "Deleted." } },
});

export const mail = router()
  .openapi(list, async (c) => {
    const { items, cursor } = await (await existingDomain(c)).mail.list(c.req.valid("query"));
    const bucket = new Bucket(c.env);
    const keys = r2Keys(c.req.valid("param").domain);
    const stored = await pMap(items, (id) => bucket.find(keys.mail(id)), CONNECTIONS);
    const results = stored.flatMap((bytes): MailResult[] =>
      bytes ? [JSON.parse(new TextDecoder().decode(bytes))] : [],
    );
    return c.json({ mail: results, cursor }, 200);
  })
  .openapi(remove, async (c) => {
    await (await existingDomain(c)).mail.remove([c.req.valid("param").id]);
    return c.body(null, 204);
  });
