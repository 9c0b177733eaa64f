import { defineConfig } from "vitest/config";
import { OFFLINE } from "./src/cli/remote/wrangler.ts";

/** These watch modules as they are loaded. */
const WATCHING = "test/pipeline/{cold,growth}.test.ts";
/** For the many commands that tests start. */
const COMPILE_ONCE = { NODE_COMPILE_CACHE: `${import.meta.dirname}/node_modules/.cache/node` };

/** The console's tests need Chromium, and the deploy's start wrangler many times. So each have a script of their own. */
const APART = { "browser-tests": "test/browser/*.browser.ts", "deploy-tests": "test/deploy/*.slow.ts" };

export default defineConfig(({ mode }) => ({
  test: {
    // An odd zone and locale, so that a result which depends on the machine's fails.
    env: { ...OFFLINE, TZ: "Pacific/Chatham", LC_ALL: "tr_TR.UTF-8", ...COMPILE_ONCE },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    maxWorkers: "100%",
    projects:
      mode in APART
        ? [{ extends: true, test: { name: mode, include: [APART[mode]] } }]
        : [
            {
              extends: true,
              // Loaded once and by Node itself, the engine and wrangler stay compiled, and calls pass through no getters.
              test: {
                name: "shared",
                include: ["test/**/*.test.ts"],
                exclude: [WATCHING],
                isolate: false,
                experimental: { viteModuleRunner: false, nodeLoader: false },
              },
            },
            { extends: true, test: { name: "watching", include: [WATCHING] } },
          ],
  },
}));
