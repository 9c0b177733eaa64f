// Installs the dependencies if one is missing or out of date. Plain JavaScript, since it runs on the user's own Node.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const { packages } = read("package-lock.json");

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  return existsSync(`${folder}/package.json`) && read(`${folder}/package.json`).version === packages[folder].version;
}

if (!Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies }).every(isInstalled)) {
  console.log("Installing dependencies…");
  const command = "npm install --include=dev --no-save --no-audit --no-fund --loglevel=error";
  process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
}
