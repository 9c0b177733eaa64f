import type { Env } from "../store/env.ts";
import { app } from "./app.ts";
import { startRuns } from "./cron.ts";
import { receiveMail } from "./email.ts";

export { DomainObject } from "../store/domain-object.ts";
export type { Env } from "../store/env.ts";
export type { Api } from "./app.ts";
export { RunWorkflow } from "./retrain/run-workflow.ts";
export { TaskWorkflow } from "./retrain/task-workflow.ts";

export default {
  fetch: app.fetch,
  email: receiveMail,
  scheduled: (_, env) => startRuns(env),
} satisfies ExportedHandler<Env>;
