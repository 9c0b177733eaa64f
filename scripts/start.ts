// Serves the Worker on local workerd, with tokens and the shipped models in place.
import { startWrangler } from "../src/cli/remote/wrangler.ts";
import { buildConsole } from "./build-console.js";
import { ensureTokens, putShippedModels } from "./provision.ts";

const port = process.env.PORT || "8787";
const { EXTRACT_TOKEN } = ensureTokens(".dev.vars");
await buildConsole();
await putShippedModels(["--local"]);

// Loopback only: wrangler's data explorer has no login.
const address = ["--ip", "127.0.0.1", "--port", port, "--inspector-port", "0"];
const server = startWrangler(["dev", ...address, "--show-interactive-dev-session=false"], "inherit");
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => server.kill(signal));

// npm passes a signal to its shell only, which dies without passing it on.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && server.kill("SIGTERM"), 500).unref();

const origin = `http://127.0.0.1:${port}`;
const waiting = setInterval(async () => {
  const health = await fetch(`${origin}/health`, { signal: AbortSignal.timeout(400) }).catch(() => undefined);
  if (!health?.ok) return;
  clearInterval(waiting);
  console.log(`
Gleaner is running. Open the console at ${origin} and sign in with ADMIN_TOKEN from .dev.vars, or try:

curl ${origin}/v1/domains/jobs/extract -H "Authorization: Bearer ${EXTRACT_TOKEN}" --data-binary @examples/pages/job.html
`);
}, 500);

process.exitCode = (await server).exitCode;
clearInterval(waiting);
