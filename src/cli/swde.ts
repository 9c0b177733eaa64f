// Scores a folder in the layout of the SWDE data set, by the page-level F1 of Hao et al., "From One Tree to a Forest".
import { basename, dirname, join, resolve } from "node:path";
import { decodeHTML } from "entities";
import { type Model, type TrainOptions, train } from "../index.ts";
import { runStage } from "../pipeline/steps.ts";
import type { CorpusDocument, CorpusSource } from "../schema/corpus.ts";
import type { Label } from "../schema/labels.ts";
import { mean } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { squeeze } from "../util/squeeze.ts";
import { extractBatches } from "./batches.ts";
import { fileDocument } from "./corpus-folder.ts";
import { isFolder, listFolder, readText } from "./files.ts";
import { localReader } from "./reader.ts";

export interface Vertical {
  name: string;
  pages: string;
  truth: string;
}

export interface PageScores {
  precision: number;
  recall: number;
  f1: number;
}

export interface SwdeOptions extends Pick<TrainOptions, "general" | "method" | "map" | "onProgress"> {
  seeds?: number;
  labelled?: number;
  pages?: number;
  single?: boolean;
}

type Cell = PageScores & { source: string; column: string };

/** The shipped prior learnt from SWDE's pages under these names, and must not know the vertical that is scored. */
const PRIOR_DOMAINS = new Map([
  ["auto", "cars"],
  ["book", "books"],
  ["camera", "cameras"],
  ["job", "jobs"],
  ["restaurant", "restaurants"],
]);

export const priorDomainOf = ({ name }: Vertical) => PRIOR_DOMAINS.get(name) ?? name;

const TRAINING_PAGES = 60;

/** The verticals at `path`, which is SWDE's root or one vertical's pages. Any other folder has none. */
export async function findVerticals(path: string): Promise<Vertical[]> {
  const folder = resolve(path);
  const verticals: Vertical[] = [];
  for (const root of [folder, dirname(folder), dirname(dirname(folder))]) {
    if (!(await isFolder(join(root, "groundtruth")))) continue;
    for (const name of (await listFolder(join(root, "groundtruth"))).folders) {
      for (const pages of [join(root, name), join(root, "webpages", name)]) {
        const asked = root === folder || pages === folder;
        if (asked && (await isFolder(pages))) verticals.push({ name, pages, truth: join(root, "groundtruth", name) });
      }
    }
    break;
  }
  return verticals;
}

/** Trains on each run of `seeds` neighbouring sites and scores all the other sites. */
export async function scoreVertical(vertical: Vertical, options: SwdeOptions) {
  const { seeds = 1, labelled = 5, general, method, pages, single } = options;
  const sites = await readSites(vertical);
  if (seeds >= sites.length) {
    throw new GleanerError(
      "too_few_sources",
      `${vertical.pages} has ${sites.length} sites, so --seeds must be less than that.`,
    );
  }
  const columns = new Set(
    sites.flatMap(({ documents }) => documents.flatMap(({ label }) => Object.keys(label!.fields))),
  );
  const schema = {
    type: "object",
    properties: Object.fromEntries([...columns].map((name) => [name, { type: "string" }])),
  };
  const cells: Cell[] = [];
  for (const turn of sites.keys()) {
    const rotated = [...sites.slice(turn), ...sites.slice(0, turn)];
    const sources = rotated.slice(0, seeds).map(({ name, documents }) => ({
      name,
      documents: documents
        .slice(0, Math.max(labelled, TRAINING_PAGES))
        .map((document, index) => (index < labelled ? document : { ...document, label: undefined })),
    }));
    const { model } = await train({ name: vertical.name, schema, sources }, { general, method, withoutRules: true });
    const stage = `${vertical.name}, turn ${turn + 1} of ${sites.length}`;
    const scored = await runStage(stage, scoreSite, { model, pages, single }, rotated.slice(seeds), options);
    cells.push(...scored.flat());
  }
  const meanBy = (key: "source" | "column") =>
    Object.fromEntries(
      [...new Set(cells.map((cell) => cell[key]))]
        .sort()
        .map((name) => [name, meanScores(cells.filter((cell) => cell[key] === name))]),
    );
  return { overall: meanScores(cells), bySource: meanBy("source"), byColumn: meanBy("column") };
}

export function meanScores(scores: PageScores[]): PageScores {
  const meanOf = (key: keyof PageScores) => mean(scores, (score) => score[key]);
  return { precision: meanOf("precision"), recall: meanOf("recall"), f1: meanOf("f1") };
}

/** Pages lie in `book-amazon(2000)/0000.htm`, and their values in `book-amazon-title.txt`. */
async function readSites({ name: vertical, pages, truth }: Vertical): Promise<CorpusSource[]> {
  const truthFiles = (await listFolder(truth)).files;
  const sites: CorpusSource[] = [];
  for (const folder of (await listFolder(pages)).folders.filter((name) => name.startsWith(`${vertical}-`))) {
    const stem = folder.replace(/\(\d+\)$/, "");
    const documents = new Map<string, CorpusDocument & { label: Required<Pick<Label, "fields" | "also">> }>();
    for (const file of (await listFolder(join(pages, folder))).files.filter((name) => /^\d+\.html?$/.test(name))) {
      const document = fileDocument(join(pages, folder, file), file);
      documents.set(file.split(".")[0]!, { ...document, label: { fields: {}, also: {} } });
    }
    for (const file of truthFiles.filter((name) => name.startsWith(`${stem}-`))) {
      const column = basename(file, ".txt").slice(stem.length + 1);
      // Two lines of totals, then for each page its number, the count of its values, and the values.
      for (const line of (await readText(join(truth, file))).split(/\r?\n/).slice(2)) {
        const [page, , ...cells] = line.split("\t");
        const label = documents.get(page!)?.label;
        if (!label) continue;
        const [first = null, ...others] = cells
          .filter((cell) => cell && cell !== "<NULL>")
          .map((cell) => decodeHTML(cell));
        label.fields[column] = first;
        label.also[column] = others;
      }
    }
    sites.push({ name: stem.slice(vertical.length + 1), documents: [...documents.values()] });
  }
  return sites;
}

/** A page is a hit when the value returned is one of its true values, whatever the case, spacing and punctuation. */
export async function scoreSite(
  { model, pages, single }: SwdeOptions & { model: Model },
  site: CorpusSource,
): Promise<Cell[]> {
  const documents = site.documents.slice(0, pages);
  async function* inputs() {
    for (const { id, contentType, load } of documents) yield { id, contentType, body: await load() };
  }
  const tallies = model.schema.properties.map(({ name }) => ({ column: name, hits: 0, answered: 0, expected: 0 }));
  const labels = documents.map(({ label }) => label!).values();
  for await (const results of extractBatches(localReader(model, { source: site.name, each: single }), inputs())) {
    for (const { record } of results) {
      const { fields, also } = labels.next().value!;
      for (const tally of tallies.filter(({ column }) => column in fields)) {
        const answer = record[tally.column] ?? null;
        const truths = fields[tally.column] === null ? [] : [fields[tally.column], ...also![tally.column]!];
        if (truths.length) tally.expected++;
        if (answer === null) continue;
        tally.answered++;
        if (truths.some((truth) => squeeze(String(truth)) === squeeze(String(answer)))) tally.hits++;
      }
    }
  }
  return tallies
    .filter(({ expected }) => expected > 0)
    .map(({ column, hits, answered, expected }) => ({
      source: site.name,
      column,
      precision: hits / (answered || 1),
      recall: hits / expected,
      f1: (2 * hits) / (answered + expected),
    }));
}
