import { defineConfig } from "vitest/config";
import { OFFLINE } from "./src/cli/remote/wrangler.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // An odd zone and locale, so that a result which depends on the machine's fails.
    env: { ...OFFLINE, TZ: "Pacific/Chatham", LC_ALL: "tr_TR.UTF-8" },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
