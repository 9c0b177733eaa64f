import { defineConfig } from "vitest/config";
import { OFFLINE } from "./src/cli/remote/wrangler.ts";

const ENGINE = "test/{util,locale,values,schema,document,template,rules,model,pipeline,cli,bench}/*.test.ts";
/** These watch modules as they are loaded. */
const WATCHING = "test/pipeline/{cold,growth}.test.ts";

export default defineConfig(({ mode }) => ({
  test: {
    // An odd zone and locale, so that a result which depends on the machine's fails.
    env: { ...OFFLINE, TZ: "Pacific/Chatham", LC_ALL: "tr_TR.UTF-8" },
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
              // Loaded once and by Node itself, the engine stays compiled, and its calls pass through no getters.
              test: {
                name: "engine",
                include: [ENGINE],
                exclude: [WATCHING],
                isolate: false,
                experimental: { viteModuleRunner: false, nodeLoader: false },
              },
            },
            { extends: true, test: { name: "watching", include: [WATCHING] } },
            { extends: true, test: { name: "service", include: ["test/**/*.test.ts"], exclude: [ENGINE] } },
          ],
  },
}));
