import { x } from "tinyexec";
import { GleanerError, messageOf } from "../../util/errors.ts";

/** Without these, wrangler calls Cloudflare and npm even for local work. */
export const OFFLINE = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_NO_SKILLS_UPDATE_PROMPTS: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

/** Starts the wrangler that is installed in the current project. With `inherit` it has the terminal. */
export function startWrangler(args: string[], stdio: "pipe" | "inherit") {
  return x("wrangler", args, { nodeOptions: { stdio, env: { ...OFFLINE, ...process.env } } });
}

/** Runs wrangler to its end and returns what it printed. */
export async function wrangler(args: string[], stdio: "pipe" | "inherit" = "pipe"): Promise<string> {
  const { exitCode, stdout, stderr } = await startWrangler(args, stdio).then(undefined, (error) => {
    throw new GleanerError("wrangler_missing", `wrangler did not start (${messageOf(error)}). Run: npm i -D wrangler`);
  });
  if (exitCode !== 0) throw new GleanerError("wrangler_failed", `wrangler ${args[0]} failed.\n${stderr}`.trim());
  return stdout;
}
