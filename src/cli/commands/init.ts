import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { parseSchema } from "../../schema/parse.ts";
import { GleanerError } from "../../util/errors.ts";
import { exists, readJson } from "../files.ts";
import { loadModel } from "../models.ts";
import { print } from "../terminal.ts";

const STARTER_SCHEMA = {
  type: "object",
  properties: {
    title: { type: "string", description: "The name of the thing that the page is about" },
    price: { type: "number", format: "money" },
    published: { type: "string", format: "date" },
    tags: { type: "array", items: { type: "string" } },
  },
  required: ["title"],
};

export async function run(folder: string, options: { schema?: string }): Promise<void> {
  const schemaPath = join(folder, "schema.json");
  const source = join(folder, "example.com");
  const labelsPath = join(source, "labels.csv");
  for (const path of [schemaPath, labelsPath]) {
    if (await exists(path)) throw new GleanerError("corpus_exists", `${path} exists already. Nothing was changed.`);
  }
  const json = await chooseSchema(options.schema);
  const headings = ["page", ...parseSchema(json).properties.map(({ name }) => name)];
  await mkdir(source, { recursive: true });
  await writeFile(schemaPath, `${JSON.stringify(json, null, 2)}\n`);
  await writeFile(labelsPath, stringify([headings], { escape_formulas: true }));
  await print(`Started ${folder}. Next:
  1. Name your columns in ${schemaPath}.
  2. Rename ${source} after a site or sender, and save its pages or mails there.
  3. Type the values of 2 to 5 of them into its labels.csv, a row for each file.
  4. Add more sources in the same way, then run: gleaner train ${JSON.stringify(folder)} --out model.msgpack`);
}

async function chooseSchema(name?: string): Promise<unknown> {
  if (name === undefined) return STARTER_SCHEMA;
  return /\.json$/i.test(name) ? readJson(name) : (await loadModel(name)).schema.json;
}
