import type { Env } from "../store/env.ts";
import { baseRouter } from "./base.ts";
import { startRuns } from "./cron.ts";
import { receiveMail } from "./email.ts";
import { extraction } from "./routes/extract.ts";

export { DomainObject } from "../store/domain-object.ts";
export type { Env } from "../store/env.ts";
export type { Api } from "./app.ts";
export { RunWorkflow } from "./retrain/run-workflow.ts";
export { TaskWorkflow } from "./retrain/task-workflow.ts";

const extractor = baseRouter().route("/", extraction);
const EXTRACT_URL = /^[^?]*\/v1\/domains\/[^/?]+\/extract(?:\?|$)/;

export default {
  // The other calls load when the first of them is made, so that a new isolate starts sooner.
  async fetch(request, env, ctx) {
    return (EXTRACT_URL.test(request.url) ? extractor : (await import("./app.ts")).app).fetch(request, env, ctx);
  },
  email: receiveMail,
  scheduled: (_, env) => startRuns(env),
} satisfies ExportedHandler<Env>;
