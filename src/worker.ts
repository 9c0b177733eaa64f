import type { Env } from "./service/env.ts";
import { extraction } from "./service/extract/routes.ts";
import { baseRouter } from "./service/http/base.ts";
import { receiveMail } from "./service/mail/receive.ts";
import { startRuns } from "./service/runs/cron.ts";

export type { Api } from "./service/app.ts";
export type { Env } from "./service/env.ts";
export { DomainObject } from "./service/object/domain-object.ts";
export { RunWorkflow } from "./service/runs/workflow/run-workflow.ts";
export { TaskWorkflow } from "./service/runs/workflow/task-workflow.ts";

const extractor = baseRouter().route("/", extraction);
const EXTRACT_URL = /^[^?]*\/v1\/domains\/[^/?]+\/extract(?:\?|$)/;

export default {
  // The other calls load when the first of them is made, so that a new isolate starts sooner.
  async fetch(request, env, ctx) {
    return (EXTRACT_URL.test(request.url) ? extractor : (await import("./service/app.ts")).app).fetch(
      request,
      env,
      ctx,
    );
  },
  email: receiveMail,
  scheduled: (_, env) => startRuns(env),
} satisfies ExportedHandler<Env>;
