// Builds dist/. Plain JavaScript, because npm runs it on whichever Node installs the package.
import { execFileSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildConsole } from "./build-console.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// Built aside and swapped in, so that a failed build leaves the last one working.
const draft = `node_modules/.cache/dist-${process.pid}`;
const shared = { bundle: true, splitting: true, format: "esm", target: "node20.19", logLevel: "warning" };
const libraries = ["src/index.ts", "src/client.ts", "src/worker.ts"];

try {
  await Promise.all([
    buildConsole(resolve(draft, "console")),
    // Dependencies stay outside, so that a user's bundler picks their builds for workerd.
    build({
      ...shared,
      entryPoints: libraries,
      outbase: "src",
      outdir: draft,
      platform: "neutral",
      packages: "external",
    }),
    // Dependencies go inside: a few files load several times faster than a few hundred.
    build({
      ...shared,
      entryPoints: { main: "src/cli/main.ts", thread: "src/cli/pool/thread.ts" },
      outdir: `${draft}/cli`,
      platform: "node",
      minifySyntax: true,
      minifyWhitespace: true,
      external: ["mbox-reader", "msgpackr-extract", "canvas", "tinypool"],
      banner: {
        js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);',
      },
    }),
  ]);
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck", "--rootDir", "src"];
  for (const project of ["tsconfig.json", "tsconfig.worker.json"]) {
    execFileSync(process.execPath, [tsc, "-p", project, ...emit, "--outDir", `${draft}/types`], { stdio: "inherit" });
  }
  rmSync("dist", { recursive: true, force: true });
  renameSync(draft, "dist");
} finally {
  rmSync(draft, { recursive: true, force: true });
}
