// The real Worker, behind bindings that a test can make fail or go stale, and with a clock that it can put forward.
import { Lease } from "../../src/service/http/admission.ts";
import { openDomain } from "../../src/service/object/client.ts";
import * as real from "../../src/worker.ts";

const realNow = Date.now;
let ahead = 0;
Date.now = () => realNow() + ahead;

// Retries wait a twentieth as long.
const realTimeout = setTimeout;
globalThis.setTimeout = (work, ms) => realTimeout(work, ms / 20);

// A test may hurry the Worker's own waits too.
let pace = 1;
const realWait = scheduler.wait.bind(scheduler);
scheduler.wait = (ms) => realWait(ms / pace);

/** The most bytes that a request was let hold since the last order. */
let held = 0;
const realHold = Lease.prototype.hold;
Lease.prototype.hold = async function (bytes) {
  await realHold.call(this, bytes);
  held = Math.max(held, bytes);
};

/** Each is `{binding, method, key, every, times, hang}`, where `key` is a pattern. */
let faults = [];
let isStale = false;
const kvCache = new Map();
let calls = [];

/** R2 lists this many objects at a time, after a page with none. */
let pageSize = 0;

async function shortPage(bucket, { cursor, ...options }) {
  if (!cursor) return { objects: [], truncated: true, cursor: `after ${options.startAfter ?? ""}` };
  const page = await bucket.list({ prefix: options.prefix, startAfter: cursor.slice(6) || undefined, limit: pageSize });
  return { objects: page.objects, truncated: page.truncated, cursor: `after ${page.objects.at(-1)?.key}` };
}

/** A fault with `marks` fails one call to a Durable Object: before it if `overloaded`, and else in place of its reply. */
const faultyObjects = (namespace) => ({
  getByName: (name) => ({
    async call(path, args) {
      const fault = faults.find(({ marks, method, seen }) => marks && !seen && method === path.join("."));
      const reply = fault?.marks.overloaded ? undefined : await namespace.getByName(name).call(path, args);
      if (!fault) return reply;
      fault.seen = 1;
      throw Object.assign(new Error("Network connection lost."), fault.marks);
    },
  }),
});

async function staleRead(read, key) {
  if (!(Date.now() - kvCache.get(key)?.at < 60_000)) kvCache.set(key, { at: Date.now(), value: await read() });
  return structuredClone(kvCache.get(key).value);
}

function faulty(binding, target) {
  const intercept =
    (method) =>
    async (...args) => {
      const key = String(args[0]?.prefix ?? args[0]);
      calls.push({ binding, method, key });
      for (const fault of faults) {
        if (fault.binding !== binding || !new RegExp(fault.method).test(method) || !new RegExp(fault.key).test(key))
          continue;
        fault.seen = (fault.seen ?? 0) + 1;
        while (fault.hang && faults.includes(fault)) await scheduler.wait(20);
        if (!fault.hang && fault.seen % (fault.every ?? 1) === 0) throw new Error(`${method}: 429 Too Many Requests`);
      }
      if (pageSize && binding === "CORPORA" && method === "list") return shortPage(target, args[0]);
      const call = () => target[method](...args);
      return isStale && binding === "MODELS" && method.startsWith("get") ? staleRead(call, key) : call();
    };
  return new Proxy(target, { get: (_, method) => intercept(method) });
}

const wrap = (env) => ({
  ...env,
  MODELS: faulty("MODELS", env.MODELS),
  CORPORA: faulty("CORPORA", env.CORPORA),
  DOMAINS: faultyObjects(env.DOMAINS),
});

export class DomainObject extends real.DomainObject {
  constructor(ctx, env) {
    const { storage } = ctx;
    const [set, get] = [storage.setAlarm.bind(storage), storage.getAlarm.bind(storage)];
    storage.setAlarm = (time) => set(time - ahead);
    storage.getAlarm = () => get().then((time) => time && time + ahead);
    super(ctx, wrap(env));
  }
}

export class RunWorkflow extends real.RunWorkflow {
  constructor(ctx, env) {
    super(ctx, wrap(env));
  }
}

export class TaskWorkflow extends real.TaskWorkflow {
  constructor(ctx, env) {
    super(ctx, wrap(env));
  }

  run(event, step) {
    const sooner = (config) => ({ ...config, retries: { ...config.retries, delay: 50 } });
    return super.run(event, { do: (name, config, work) => step.do(name, sooner(config), work) });
  }
}

async function control(order, env) {
  ahead += (order.seconds ?? 0) * 1000;
  faults = order.faults ?? faults;
  pageSize = order.pageSize ?? pageSize;
  pace = order.pace ?? pace;
  isStale = order.stale ?? isStale;
  if (order.correct) {
    const { state } = openDomain(env, order.correct.domain);
    await state.sources.setCorrections(order.correct.source, order.correct.hash);
    await state.flushKv();
  }
  const answer = Response.json({ calls, faults, held });
  [calls, held] = [[], 0];
  return answer;
}

/** Waiting here costs far less than asking again and again from outside. */
async function runToEnd(env, name, id) {
  while ((await openDomain(env, name).state.runs.get(id)).state === "running") await realWait(50);
}

export default {
  async fetch(request, env, ctx) {
    if (new URL(request.url).pathname === "/control") return control(await request.json(), env);
    const [, domain, run] = /domains\/(.+)\/runs\/(.+)\?ended$/.exec(request.url) ?? [];
    if (run) await runToEnd(env, domain, run);
    return real.default.fetch(request, wrap(env), ctx);
  },
  email: (message, env, ctx) => real.default.email(message, wrap(env), ctx),
  scheduled: (controller, env) => real.default.scheduled(controller, wrap(env)),
};
