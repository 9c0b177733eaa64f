import { defineConfig } from "vitest/config";
import { OFFLINE } from "./src/cli/remote/wrangler.ts";

/** These watch modules as they are loaded. */
const WATCHING = "test/pipeline/{cold,growth}.test.ts";
/** For the many commands that tests start. */
const COMPILE_ONCE = { NODE_COMPILE_CACHE: `${import.meta.dirname}/node_modules/.cache/node` };

export default defineConfig(({ mode }) => ({
  test: {
    // An odd zone and locale, so that a result which depends on the machine's fails.
    env: { ...OFFLINE, TZ: "Pacific/Chatham", LC_ALL: "tr_TR.UTF-8", ...COMPILE_ONCE },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    maxWorkers: "100%",
    projects:
      // The console's tests need Chromium, so only `npm run test:browser` runs them.
      mode === "browser-tests"
        ? [{ extends: true, test: { name: "browser", include: ["test/browser/*.browser.ts"] } }]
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
