// As much of Cloudflare's API as a deploy uses, on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { onTestFinished } from "vitest";

class Refusal {
  status: number;
  errors: object[];

  constructor(status, code, message) {
    [this.status, this.errors] = [status, [{ code, message }]];
  }
}

export async function mockCloudflare(accountIds: string[]) {
  const accounts = accountIds.map((id) => ({ id, name: `Account ${id[0]}` }));
  const state = { hasR2: true, used: new Set(), namespaces: [], buckets: [], workers: {}, workflows: {}, models: {} };
  const withR2 = (answer) => (state.hasR2 ? answer() : new Refusal(403, 10042, "Please enable R2 in the dashboard."));
  const ofWorker = (name, answer) =>
    state.workers[name] ? answer(state.workers[name]) : new Refusal(404, 10007, "This Worker does not exist.");

  async function uploadWorker(request, name) {
    const metadata = JSON.parse((await request.formData()).get("metadata"));
    const earlier = state.workers[name]?.bindings ?? [];
    const given = metadata.bindings.map((one) =>
      one.type === "inherit" ? earlier.find((old) => old.name === one.name) : one,
    );
    const kept = earlier.filter((old) => old.type === "secret_text" && !given.some((one) => one.name === old.name));
    return withR2(() => {
      state.workers[name] = { ...metadata, bindings: [...given, ...kept] };
      return { id: name, deployment_id: "0".repeat(32) };
    });
  }

  async function createNamespace(request) {
    const { title } = await request.json();
    if (state.namespaces.some((one) => one.title === title)) return new Refusal(400, 10014, "It already exists.");
    state.namespaces.push({ id: `id-of-${title}`, title });
    return state.namespaces.at(-1);
  }

  const calls = {
    "GET /user/tokens/verify": () => ({ id: "token", status: "active" }),
    "GET /user": () => ({ email: "someone@example.com" }),
    "GET /accounts": () => accounts,
    "GET /memberships": () => accounts.map((account) => ({ account })),
    "GET /storage/kv/namespaces": () => state.namespaces,
    "POST /storage/kv/namespaces": createNamespace,
    "GET /storage/kv/namespaces/*/keys": (request, id) =>
      (state.models[id] ?? [])
        .filter((name) => name.startsWith(new URL(request.url).searchParams.get("prefix")))
        .map((name) => ({ name })),
    "PUT /storage/kv/namespaces/*/bulk": async (request, id) => {
      state.models[id] = [...(state.models[id] ?? []), ...(await request.json()).map(({ key }) => key)];
    },
    "GET /r2/buckets": () => withR2(() => ({ buckets: state.buckets })),
    "GET /r2/buckets/*": (_, wanted) =>
      withR2(() => state.buckets.find(({ name }) => name === wanted) ?? new Refusal(404, 10006, "No such bucket.")),
    "POST /r2/buckets": async (request) => void state.buckets.push(await request.json()),
    "PUT /workers/scripts/*": uploadWorker,
    "GET /workers/services/*": (_, name) => ofWorker(name, () => ({ default_environment: { script: { tag: name } } })),
    "GET /workers/scripts/*/settings": (_, name) => ofWorker(name, (worker) => worker),
    "GET /workers/scripts/*/secrets": (_, name) =>
      ofWorker(name, ({ bindings }) => bindings.filter(({ type }) => type === "secret_text")),
    "GET /workers/scripts/*/deployments": () => ({ deployments: [] }),
    "POST /workers/scripts/*/assets-upload-session": () => ({ jwt: "a.e30.c", buckets: [] }),
    "GET /workers/subdomain": () => ({ subdomain: "example" }),
    "GET /workers/workers/*": () => ({ subdomain: { enabled: true } }),
    "GET /workflows": () => Object.values(state.workflows),
    "GET /workflows/*": (_, name) => state.workflows[name] ?? new Refusal(404, 10200, "No such Workflow."),
    "PUT /workflows/*": async (request, name) => {
      state.workflows[name] = { name, ...(await request.json()) };
    },
  };

  const server = createServer(async (incoming, response) => {
    const { method, headers } = incoming;
    const body = method === "GET" ? undefined : Readable.toWeb(incoming);
    const request = new Request(`http://127.0.0.1${incoming.url}`, { method, headers, body, duplex: "half" });
    const [, account, path] = /^(?:\/accounts\/(\w+))?(.*)$/.exec(new URL(request.url).pathname);
    if (account) state.used.add(account);
    let result = {};
    for (const [call, answer] of Object.entries(calls)) {
      const match = new RegExp(`^${call.replace("*", "([^/]+)")}$`).exec(`${method} ${path}`);
      if (match) result = (await answer(request, match[1])) ?? {};
    }
    if (Number(new URL(request.url).searchParams.get("page")) > 1) result = [];
    const { status = 200, errors = [] } = result instanceof Refusal ? result : {};
    response.writeHead(status, { "Content-Type": "application/json" });
    response.end(JSON.stringify({ success: status === 200, errors, messages: [], result }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return Object.assign(state, { url: `http://127.0.0.1:${server.address().port}` });
}
