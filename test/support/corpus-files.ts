import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Corpus } from "../../src/schema/corpus.ts";

export async function writeFiles(folder: string, files: Record<string, string | Uint8Array>): Promise<string> {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}

/** The files of a corpus folder, by path. */
export async function corpusFiles(corpus: Corpus): Promise<Record<string, string | Uint8Array>> {
  const files = { "schema.json": `${JSON.stringify(corpus.schema, null, 2)}\n` };
  for (const { name, documents } of corpus.sources) {
    for (const document of documents) files[`${name}/${document.id}`] = await document.load();
    const lines = documents.filter(({ label }) => label).map(({ id, label }) => JSON.stringify({ page: id, ...label }));
    files[`${name}/labels.jsonl`] = `${lines.join("\n")}\n`;
  }
  return files;
}
