// Finds the corpora, trains on the first half of each source, and holds the other half out.
import { join } from "node:path";
import { readCorpusFolder } from "../src/cli/corpus-folder.ts";
import { exists, listFolder, readJson } from "../src/cli/files.ts";
import { loadGeneral } from "../src/cli/models.ts";
import { encodeModel, train } from "../src/index.ts";
import { memoize, spread } from "../src/util/collections.ts";
import { heavyCorpus } from "./generated.ts";
import { say } from "./report.ts";
import { selectorsFor } from "./selectors.ts";

const MOST_SOURCES = 15;
const LABELLED = { most: 5, fewest: 3 };
const MOST_TRAINED = 40;

/** A folder of corpora or one corpus; without either, the examples and generated pages. */
export async function findCorpora(folder, names) {
  const root = folder ?? "examples";
  const paths = [root, ...(await listFolder(root)).folders.map((name) => join(root, name))];
  const all = folder ? [] : [heavyCorpus()];
  for (const path of paths) {
    if (await exists(join(path, "schema.json"))) all.push({ ...(await readCorpusFolder(path)), path });
  }
  if (all.length === 0) throw new Error(`Neither ${root} nor a folder in it has a schema.json.`);
  const missing = names?.find((name) => !all.some((corpus) => corpus.name === name));
  if (missing)
    throw new Error(`There is no corpus "${missing}". There are: ${all.map(({ name }) => name).join(", ")}.`);
  return all.filter(({ name }) => names?.includes(name) ?? true);
}

export const loadAll = (source, documents) =>
  Promise.all(
    documents.map(async ({ id, contentType, label, load }) => ({
      id,
      contentType,
      label,
      source,
      url: label?.url,
      body: Buffer.from(await load()),
    })),
  );

export const isMail = ({ contentType }) => contentType === "message/rfc822";
export const isPage = ({ contentType }) => contentType === "text/html";

const isKnown = ({ documents }) => documents.filter(({ label }) => label).length >= LABELLED.fewest;

/** Whether training on a corpus would give a known source of such documents. */
export const hasKnown = ({ sources }, isWanted) =>
  sources.map(split).some((source) => isKnown(source) && source.heldOut.some(isWanted));

export function split({ name, documents }) {
  const labelledFirst = documents.toSorted((a, b) => Number(!a.label) - Number(!b.label));
  const half = Math.min(MOST_TRAINED, Math.ceil(documents.length / 2));
  const taught = labelledFirst
    .slice(0, half)
    .map((document, at) => (at < LABELLED.most ? document : { ...document, label: undefined }));
  return { name, documents: taught, heldOut: labelledFirst.slice(half) };
}

/** The model's bytes, and each source's held-out documents. A source with few labels serves only as an unknown one. */
export const prepared = memoize(async (corpus) => {
  say(`Training on ${corpus.name}`);
  const halves = spread(corpus.sources, MOST_SOURCES).map(split);
  const options = { general: await loadGeneral({}, corpus.name) };
  const { model } = await train({ ...corpus, sources: halves }, options);
  const sources = [];
  for (const { name, documents, heldOut } of halves.filter(({ heldOut }) => heldOut.length > 0)) {
    const labelled = await loadAll(
      name,
      documents.filter(({ label }) => label),
    );
    const known = isKnown({ documents });
    const file = corpus.path && join(corpus.path, name, "selectors.json");
    const written = file && (await exists(file)) ? await readJson(file) : undefined;
    const selectors = known ? selectorsFor(model.schema, labelled.filter(isPage), written) : [];
    const loaded = await loadAll(name, heldOut);
    sources.push({
      name,
      isKnown: known,
      selectors,
      documents: loaded.map((document) => ({ ...document, selectors })),
    });
  }
  return { name: corpus.name, schema: model.schema, model: encodeModel(model), sources };
});
