import { z } from "@hono/zod-openapi";
import { grantShape, tokenShape } from "../../api/tokens.ts";
import { json, jsonRequest, route, router } from "../http/route.ts";
import { issueToken, listTokens, revokeToken, rotateToken } from "./tokens.ts";

const DAY_SECONDS = 86_400;

const path = "/v1/tokens";
const withSecret = z.object({ ...tokenShape.shape, token: z.string().describe("The secret. It is shown this once.") });

const list = route("admin", `GET ${path}`, "List the named tokens", {
  responses: { 200: json("Oldest first.", z.object({ tokens: z.array(tokenShape) })) },
});

const issue = route("admin", `POST ${path}`, "Issue a token for a role in some domains", {
  body: jsonRequest(grantShape),
  responses: { 201: json("Issued.", withSecret) },
});

const rotationShape = z.strictObject({
  overlapSeconds: z
    .int()
    .min(0)
    .max(90 * DAY_SECONDS)
    .default(DAY_SECONDS)
    .describe("How long the old secret goes on working."),
});

const rotate = route("admin", `POST ${path}/{name}/rotate`, "Give a token a new secret", {
  body: { ...jsonRequest(rotationShape), required: false },
  responses: { 200: json("Rotated.", withSecret) },
});

const revoke = route("admin", `DELETE ${path}/{name}`, "Revoke a token", {
  responses: { 204: { description: "Revoked. Other isolates follow within 30 s." } },
});

export const tokens = router()
  .openapi(list, async (c) => c.json({ tokens: await listTokens(c.env) }, 200))
  .openapi(issue, async (c) => c.json(await issueToken(c.env, c.req.valid("json")), 201))
  .openapi(rotate, async (c) =>
    c.json(await rotateToken(c.env, c.req.valid("param").name, c.req.valid("json").overlapSeconds), 200),
  )
  .openapi(revoke, async (c) => {
    await revokeToken(c.env, c.req.valid("param").name);
    return c.body(null, 204);
  });
