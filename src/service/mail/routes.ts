import { z } from "@hono/zod-openapi";
import pMap from "p-map";
import { domainName } from "../../api/names.ts";
import { type MailResult, mailShape } from "../../api/result.ts";
import { existingDomain, jsonPage, pageQuery, route, router } from "../http/route.ts";
import { CONNECTIONS } from "../storage/retry.ts";

const path = "/v1/domains/{domain}/mail";

const list = route("admin", `GET ${path}`, "List the results of routed mail", {
  query: pageQuery(200, 50).extend({ recipient: z.string().toLowerCase().optional() }),
  responses: { 200: jsonPage("Newest first.", "mail", mailShape) },
});

const remove = route("admin", `DELETE ${path}/{id}`, "Delete a result before it expires", {
  params: z.object({ domain: domainName, id: z.hex().length(32) }),
  responses: { 204: { description: "Deleted." } },
});

export const mail = router()
  .openapi(list, async (c) => {
    const { bucket, keys, state } = await existingDomain(c);
    const { items, cursor } = await state.mail.list(c.req.valid("query"));
    const stored = await pMap(items, (id) => bucket.find(keys.mail(id)), CONNECTIONS);
    const results = stored.flatMap((bytes): MailResult[] =>
      bytes ? [JSON.parse(new TextDecoder().decode(bytes))] : [],
    );
    return c.json({ mail: results, cursor }, 200);
  })
  .openapi(remove, async (c) => {
    await (await existingDomain(c)).state.removeMail([c.req.valid("param").id]);
    return c.body(null, 204);
  });
