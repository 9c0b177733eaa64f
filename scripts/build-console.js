// Builds the console's static files, which wrangler.toml serves from dist/console.
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export async function buildConsole(outdir = inRoot("dist/console")) {
  await build({
    entryPoints: [inRoot("src/console/main.tsx")],
    tsconfig: inRoot("src/console/tsconfig.json"),
    outdir,
    alias: { "csv-parse/sync": "csv-parse/browser/esm/sync" },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    logLevel: "warning",
  });
  cpSync(inRoot("src/console/public"), outdir, { recursive: true });
}
