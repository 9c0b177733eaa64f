import { defineConfig } from "vitest/config";
import { OFFLINE } from "./src/cli/remote/wrangler.ts";

export default defineConfig(({ mode }) => ({
  test: {
    // The console's tests need Chromium, so only `npm run test:browser` runs them.
    include: [mode === "browser-tests" ? "test/browser/*.browser.ts" : "test/**/*.test.ts"],
    // An odd zone and locale, so that a result which depends on the machine's fails.
    env: { ...OFFLINE, TZ: "Pacific/Chatham", LC_ALL: "tr_TR.UTF-8" },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
}));
