import { createRoute, z } from "@hono/zod-openapi";
import manifest from "../../package.json" with { type: "json" };
import { documents } from "./corpus/routes.ts";
import { domains } from "./domains/routes.ts";
import { erasure } from "./erasure/routes.ts";
import { extraction } from "./extract/routes.ts";
import { baseRouter } from "./http/base.ts";
import { json } from "./http/route.ts";
import { mail } from "./mail/routes.ts";
import { labelling } from "./review/routes/labelling.ts";
import { overview } from "./review/routes/overview.ts";
import { rules } from "./review/routes/rules.ts";
import { runs } from "./runs/routes.ts";
import { sources } from "./sources/routes.ts";
import { tokens } from "./tokens/routes.ts";
import { traffic } from "./traffic/routes.ts";
import { versions } from "./versions/routes.ts";

const base = baseRouter();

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
  .route("/", traffic)
  .route("/", documents)
  .route("/", sources)
  .route("/", runs)
  .route("/", versions)
  .route("/", erasure)
  .route("/", labelling)
  .route("/", rules)
  .route("/", overview)
  .route("/", mail);

base.doc31("/openapi.json", {
  openapi: "3.1.0",
  info: { title: "Gleaner", version: manifest.version, description: manifest.description },
});

/** For hono's typed client: `hc<Api>(endpoint)`. */
export type Api = typeof app;
