// Loaded into a process, it writes what the process has used to file descriptor 3 as it ends.
import { existsSync, readFileSync, writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

process.on("exit", () => {
  if (!isMainThread) return;
  const usage = process.resourceUsage();
  // On Linux maxRSS starts at the parent's size.
  if (existsSync("/proc/self/status"))
    usage.maxRSS = Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]);
  writeSync(3, JSON.stringify(usage));
});
