// Starts workerd, with a clock for the CPU time that it uses.
import { existsSync, readFileSync } from "node:fs";
import { OFFLINE } from "../src/cli/remote/wrangler.ts";

Object.assign(process.env, OFFLINE);
const { convertV4MiniflareOptions, Miniflare } = await import("miniflare");
const { experimental_readRawConfig, unstable_getMiniflareWorkerOptions } = await import("wrangler");

/** The compatibility settings and bindings of wrangler.toml. */
export const { workerOptions: CONFIGURED } = unstable_getMiniflareWorkerOptions("wrangler.toml");
export const RUNTIME = {
  compatibilityDate: CONFIGURED.compatibilityDate,
  compatibilityFlags: CONFIGURED.compatibilityFlags,
};

/** Wrangler's bundler then names each closure as it is made, which takes time. */
export const KEEPS_NAMES = experimental_readRawConfig({ config: "wrangler.toml" }).rawConfig.keep_names ?? true;

const CHILDREN = `/proc/${process.pid}/task/${process.pid}/children`;

/** Linux tells a thread's CPU time, which is what Cloudflare bills and which other processes disturb little. */
export const HAS_CPU_CLOCK = existsSync(CHILDREN) && existsSync("/proc/self/schedstat");

const children = () => (HAS_CPU_CLOCK ? readFileSync(CHILDREN, "utf8").trim().split(" ") : []);

/** `clock()` is the milliseconds that workerd's main thread has used or, without a CPU clock, that have passed. */
export async function withWorkerd(workers, use) {
  const [others, started] = [children(), performance.now()];
  // Defuddle logs what it cannot parse, and goes on.
  const handleStructuredLogs = ({ level, message }) =>
    level === "error" && !message.startsWith("Defuddle") && console.error(message);
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({ host: "127.0.0.1", cf: false, handleStructuredLogs, workers }),
  );
  try {
    await miniflare.ready;
    const pid = children().find((child) => !others.includes(child));
    const clock = HAS_CPU_CLOCK
      ? () => Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6
      : () => performance.now() - started;
    const urlOf = async (name) => (await miniflare.unsafeGetDirectURL(name)).origin;
    return await use({ miniflare, clock, urlOf });
  } finally {
    await miniflare.dispose();
  }
}

/** Lets requests reach a Worker without passing Miniflare's own. */
export const DIRECT = { unsafeDirectSockets: [{ host: "127.0.0.1" }] };
