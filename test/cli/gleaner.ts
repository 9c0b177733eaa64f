import { spawnSync } from "node:child_process";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");

/** Runs the command line from its source, in the project's root. */
export function gleaner(args: string[], input: string | Uint8Array = "") {
  const options = { cwd: ROOT, input, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ["src/cli/main.ts", ...args], options);
  const json = () =>
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { status, stdout, stderr, json };
}
