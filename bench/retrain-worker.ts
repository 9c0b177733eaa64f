// The real Worker, with each Workflow instance's subrequests and working time counted.
import * as real from "../src/worker.ts";

export const { DomainObject } = real;

let instances = [];

function metered(target, onCall) {
  const wrap =
    (method) =>
    (...args) => {
      if (method === "getByName") return metered(target.getByName(...args), onCall);
      onCall();
      return target[method](...args);
    };
  return new Proxy({}, { get: (_, method) => wrap(method) });
}

const withMeter = (Workflow) =>
  class extends Workflow {
    async run(event, step) {
      const meter = { subrequests: 0, ms: 0 };
      instances.push(meter);
      let firstCall: number | undefined;
      const onCall = () => {
        meter.subrequests++;
        firstCall ??= performance.now();
      };
      this.env = Object.fromEntries(
        Object.entries(this.env).map(([name, binding]) => [
          name,
          typeof binding === "string" ? binding : metered(binding, onCall),
        ]),
      );
      // A step is timed from its first call, since until then it only waits for its turn in the isolate.
      const timed = (work) => async (context) => {
        firstCall = undefined;
        const result = await work(context);
        meter.ms += performance.now() - (firstCall ?? performance.now());
        return result;
      };
      return super.run(event, {
        do: (name, config, work) => step.do(name, config, timed(work)),
        waitForEvent: (name, options) => step.waitForEvent(name, options),
      });
    }
  };

export const RunWorkflow = withMeter(real.RunWorkflow);
export const TaskWorkflow = withMeter(real.TaskWorkflow);

/** Local Email Routing takes no mail over 1 MiB. */
async function deliver(request, env, ctx) {
  let answer = new Response();
  const setReject = (reason) => {
    answer = new Response(reason, { status: 422 });
  };
  const rawSize = Number(request.headers.get("Content-Length"));
  await real.default.email({ to: "orders@inbox.example", raw: request.body, rawSize, setReject }, env, ctx);
  return answer;
}

export default {
  fetch(request, env, ctx) {
    if (request.method === "PUT" && request.url.endsWith("/model"))
      return env.MODELS.put("model:bench", request.body).then(() => new Response());
    if (request.url.includes("/routed")) return deliver(request, env, ctx);
    if (!request.url.endsWith("/meters")) return real.default.fetch(request, env, ctx);
    const answer = Response.json(instances);
    instances = [];
    return answer;
  },
};
