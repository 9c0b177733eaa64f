import { createRoute, z } from "@hono/zod-openapi";
import { routePath } from "hono/route";
import manifest from "../../package.json" with { type: "json" };
import { GleanerError } from "../errors.ts";
import { checkBindings } from "../store/env.ts";
import { log } from "../store/log.ts";
import { json, router } from "./api.ts";
import { errorResponse } from "./errors.ts";
import { review } from "./review/index.ts";
import { documents } from "./routes/documents.ts";
import { domains } from "./routes/domains.ts";
import { erasure } from "./routes/erasure.ts";
import { extraction } from "./routes/extract.ts";
import { mail } from "./routes/mail.ts";
import { runs } from "./routes/runs.ts";
import { sources } from "./routes/sources.ts";
import { tokens } from "./routes/tokens.ts";
import { versions } from "./routes/versions.ts";

const base = router();

base.use(async (c, next) => {
  checkBindings(c.env);
  await next();
  c.header("X-Content-Type-Options", "nosniff");
  const domain = /^\/v1\/domains\/([\w.-]{1,64})/.exec(c.req.path)?.[1];
  const caller = c.get("caller")?.name;
  // The route's pattern, since the path and query can name a document.
  log("request", { method: c.req.method, route: routePath(c, -1), domain, caller, status: c.res.status });
});
base.onError(errorResponse);
base.notFound((c) => errorResponse(new GleanerError("not_found", "There is no such call. See /openapi.json."), c));
base.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });

const health = createRoute({
  method: "get",
  path: "/health",
  summary: "Check that the service is up",
  security: [],
  responses: { 200: json("It is.", z.object({ status: z.literal("ok") })) },
});

export const app = base
  .openapi(health, (c) => c.json({ status: "ok" as const }, 200))
  .route("/", extraction)
  .route("/", tokens)
  .route("/", domains)
  .route("/", documents)
  .route("/", sources)
  .route("/", runs)
  .route("/", versions)
  .route("/", erasure)
  .route("/", review)
  .route("/", mail);

base.doc31("/openapi.json", {
  openapi: "3.1.0",
  info: { title: "Gleaner", version: manifest.version, description: manifest.description },
});

/** For hono's typed client: `hc<Api>(endpoint)`. */
export type Api = typeof app;
