import { erasedShape, erasureShape } from "../../store/erase-shapes.ts";
import { listDomains } from "../../store/registry.ts";
import { domainParams, existingDomain, json, jsonRequest, route, router } from "../api.ts";
import { erase } from "../erase.ts";

const body = jsonRequest(erasureShape);
const responses = {
  200: json("All was searched.", erasedShape),
  202: json("A part was searched. Call again with the cursor.", erasedShape),
};

const everywhere = route("admin", {
  method: "post",
  path: "/v1/erase",
  summary: "Erase from every domain whatever holds a value",
  request: { body },
  responses,
});

const inDomain = route("admin", {
  method: "post",
  path: "/v1/domains/{domain}/erase",
  summary: "Erase from one domain whatever holds a value",
  request: { params: domainParams, body },
  responses,
});

export const erasure = router()
  .openapi(everywhere, async (c) => {
    const erased = await erase(c.env, await listDomains(c.env), c.req.valid("json"), c.var.lease);
    return c.json(erased, erased.cursor ? 202 : 200);
  })
  .openapi(inDomain, async (c) => {
    await existingDomain(c);
    const erased = await erase(c.env, [c.req.valid("param").domain], c.req.valid("json"), c.var.lease);
    return c.json(erased, erased.cursor ? 202 : 200);
  });
