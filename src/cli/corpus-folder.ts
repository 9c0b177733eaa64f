import { basename, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Schema } from "../schema/columns.ts";
import type { Corpus, CorpusDocument, CorpusSource } from "../schema/corpus.ts";
import { type LabelLine, parseJsonLines } from "../schema/labels.ts";
import { flatLabel } from "../schema/nesting.ts";
import { parseSchema } from "../schema/parse.ts";
import { GleanerError } from "../util/errors.ts";
import { isMboxName } from "../util/mbox.ts";
import { exists, listFolder, readJson, readText, unreadable, walk } from "./files.ts";
import { contentTypeOf, DOCUMENT_ENDINGS, readDocuments } from "./inputs.ts";
import { findProperty, parseCsv } from "./label-csv.ts";
import { warn } from "./terminal.ts";

type Report = (message: string) => void;

/**
 * Reads a corpus folder. Documents are loaded when they are needed. A label that cannot be used is passed over and
 * reported with its file and line, by default on standard error.
 *
 *     const { model } = await train(await readCorpusFolder("examples/jobs"));
 */
export async function readCorpusFolder(
  path: string,
  report: Report = (message) => warn(`warning: ${message}`),
): Promise<Corpus> {
  const { files, folders } = await listFolder(path);
  if (!files.includes("schema.json")) {
    throw new GleanerError("invalid_corpus", `${path} has no schema.json. \`gleaner init\` starts a corpus folder.`);
  }
  const json = await readJson(join(path, "schema.json"));
  const schema = parseSchema(json);
  const settingsPath = join(path, "settings.json");
  const settings = (await exists(settingsPath)) ? await readJson(settingsPath) : undefined;
  for (const file of files.filter((name) => /^labels\./i.test(name))) {
    report(`${join(path, file)}: Labels belong in a source's folder, beside their documents.`);
  }
  const sources: CorpusSource[] = [];
  for (const name of folders) {
    const documents = await readSource(join(path, name), schema, report);
    if (documents.length) sources.push({ name: name.normalize(), documents });
  }
  // A schema alone is a corpus, but documents that lie beside it would be passed over.
  if (
    sources.length === 0 &&
    (folders.length ||
      files.some((name) => isMboxName(name) || (contentTypeOf(name) && !/^(?:schema|settings)\.json$/.test(name))))
  ) {
    throw new GleanerError(
      "invalid_corpus",
      `${path} has no documents. Put each site's or sender's files (${DOCUMENT_ENDINGS}) in a folder of its own inside it.`,
    );
  }
  return { name: basename(resolve(path)), schema: json, settings, sources };
}

async function readSource(folder: string, schema: Schema, report: Report): Promise<CorpusDocument[]> {
  const documents: CorpusDocument[] = [];
  const labelFiles: string[] = [];
  for await (const name of walk(folder)) {
    const path = join(folder, name);
    if (/^labels\./i.test(name)) labelFiles.push(path);
    else if (isMboxName(name)) documents.push(...(await loadDocuments(path, name)));
    else if (contentTypeOf(name)) documents.push(fileDocument(path, name));
  }
  for (const path of labelFiles) {
    if (!/\.(?:jsonl|csv|tsv)$/i.test(path)) {
      if (labelFiles.length === 1) report(`${path}: Save the labels as labels.jsonl or labels.csv.`);
      continue;
    }
    const text = await readText(path);
    const lines = /\.jsonl$/i.test(path) ? parseJsonLines(text) : parseCsv(text, schema);
    attachLabels(lines, documents, schema, (line, message) => report(`${path}:${line}: ${message}`));
  }
  return documents;
}

export function fileDocument(path: string, id: string): CorpusDocument & { path: string } {
  return { id, path, contentType: contentTypeOf(id), load: async () => (await loadDocuments(path, id))[0]!.load() };
}

async function loadDocuments(path: string, name: string): Promise<CorpusDocument[]> {
  const documents: CorpusDocument[] = [];
  try {
    for await (const input of readDocuments(path, name)) {
      if ("error" in input) throw input.error;
      const { id, contentType, body } = input;
      documents.push({ id, contentType, load: async () => body });
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  return documents;
}

/** Finds a document by its name or, where only one fits, by its name in another case or without its ending. */
function documentFinder(documents: CorpusDocument[]): (page: string) => CorpusDocument | undefined {
  const loose = (name: string) =>
    name
      .trim()
      .normalize()
      .toLowerCase()
      .replace(/\\/g, "/")
      .replace(/^\.\/|\.gz$/g, "");
  const exact = new Map(documents.map((document) => [document.id, document]));
  const near = new Map<string, CorpusDocument | undefined>();
  for (const document of documents) {
    const name = loose(document.id);
    for (const key of new Set([name, name.replace(/\.\w+$/, "")])) near.set(key, near.has(key) ? undefined : document);
  }
  return (page) => exact.get(page) ?? near.get(loose(page));
}

/** Gives each label to its document, under the schema's own names for its columns. */
function attachLabels(
  lines: LabelLine[],
  documents: CorpusDocument[],
  schema: Schema,
  report: (line: number, message: string) => void,
) {
  const findDocument = documentFinder(documents);
  const unknownColumns = new Set<string>();
  const bySchemaName = <T>(values: Record<string, T>, line: number) =>
    Object.fromEntries(
      Object.entries(values).flatMap(([name, value]) => {
        const property = findProperty(schema, name);
        if (property) return [[property.name, value]];
        if (!unknownColumns.has(name))
          report(line, `The schema has no column "${name}", so its labels are passed over.`);
        unknownColumns.add(name);
        return [];
      }),
    );
  for (const { line, ...read } of lines) {
    if ("fault" in read) {
      report(line, read.fault);
      continue;
    }
    const { page, label } = read;
    const document = findDocument(page);
    if (!document) {
      report(line, `There is no document "${page}" in this folder.`);
      continue;
    }
    const named = {
      ...label,
      fields: bySchemaName(flatLabel(schema, label).fields, line),
      also: label.also && bySchemaName(label.also, line),
    };
    if (document.label && !isDeepStrictEqual(document.label, named))
      report(line, `"${page}" was labelled before. This line replaces that label.`);
    document.label = named;
  }
}
