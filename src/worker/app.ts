import { createRoute, z } from "@hono/zod-openapi";
import manifest from "../../package.json" with { type: "json" };
import { json } from "./api.ts";
import { baseRouter } from "./base.ts";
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
