// Fits the confidence of rules on real pages, as they are and perturbed, and writes src/rules/checks/calibration.json.
//
//     npm run calibrate -- <folder of corpora>
import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Matrix, solve } from "ml-matrix";
import { readCorpusFolder } from "../src/cli/corpus-folder.ts";
import { buildDocument, readDocument } from "../src/document/read.ts";
import { type Document, elementOf, Flag, isLeaf, type Span } from "../src/document/tree.ts";
import { studySource } from "../src/pipeline/study.ts";
import { type Found, isGiven } from "../src/rules/apply.ts";
import { CHECKS } from "../src/rules/checks/checks.ts";
import { type Calibration, SIGNALS, type Signal } from "../src/rules/checks/confidence.ts";
import { roleOf } from "../src/rules/checks/roles.ts";
import { typeOf } from "../src/rules/checks/setting.ts";
import { chooseTemplate, isRecord } from "../src/rules/choose-template.ts";
import { isSameValue, locate } from "../src/rules/locate.ts";
import type { Template } from "../src/rules/rule.ts";
import type { Column, Schema } from "../src/schema/columns.ts";
import type { CorpusSource } from "../src/schema/corpus.ts";
import { parseSchema } from "../src/schema/parse.ts";
import { parseSettings } from "../src/schema/settings.ts";
import { groupBy, mean, own } from "../src/util/collections.ts";
import { squeeze } from "../src/util/squeeze.ts";
import { findMentions } from "../src/values/index.ts";
import { PERTURBATIONS, REDESIGNS } from "./perturbations.ts";

/** How many pages of a source are labelled, and how many others are read and perturbed. */
const PAGES = { labelled: [1, 3], read: 6, perturbed: 1 };
const RIDGE = 1;
const rounded = (number: number) => Math.round(1000 * number) / 1000;

/** Values that passed every check, by the number of labels, and values that were chosen in doubt. */
const clean: { labels: number; isRight: boolean }[] = [];
const doubted: { signals: Signal[]; isRight: boolean }[] = [];

function valuesIn(schema: Schema, templates: Template[], document: Document): [Column, Found][] {
  const result = chooseTemplate(schema, templates, document);
  if (!result || !isRecord(result, document)) return [];
  return schema.columns.flatMap((column): [Column, Found][] => {
    const found = column.shape === "one" ? result.findings.values.get(column.key)?.[0] : undefined;
    return found && !found.failedCheck ? [[column, found]] : [];
  });
}

function note(found: Found | undefined, isRight: (span: Span) => boolean): void {
  // The classifier breaks a tie, so each of the tied places counts.
  for (const { span, review } of found?.review?.tied.length ? found.review.tied : found ? [found] : [])
    if (review?.signals) doubted.push({ signals: review.signals, isRight: isRight(span) });
}

const scaled = (text: string, factor: number) =>
  text.replace(/\d+/, (digits) => String(Math.max(1, Math.round(Number(digits) * factor))));

/** The page with each perturbation of one value, and the text that is right in it. */
function* variantsOf(
  document: Document,
  span: Span,
  hasCopy: boolean,
): Generator<[markup: string, right: string | null]> {
  const type = typeOf(document, span) ?? "text";
  const { markup = "" } = document;
  const at = markup.indexOf(span.text, elementOf(span.node).offset);
  const isPlain =
    isLeaf(span.node) && !(span.node.flags & (Flag.embedded | Flag.title)) && at >= 0 && at < span.node.offset;
  // A list price or a date of change has other right answers.
  const role = span.mention && roleOf(document, span);
  if (role && !["plain", "current", "published"].includes(role)) return;
  if (!isPlain || !(type in PERTURBATIONS) || (type === "money") !== (span.mention?.type === "money")) return;
  const value = span.text;
  const other = type === "date" ? value.replace(/20\d\d/, (year) => String(Number(year) + 1)) : scaled(value, 1.3);
  if (type !== "text" && other === value) return;
  const subject = { value, other, lower: scaled(value, 0.8), part: scaled(value, 0.2) };
  const withValue = (text: string) => markup.slice(0, at) + text + markup.slice(at + value.length);
  for (const perturb of PERTURBATIONS[type as keyof typeof PERTURBATIONS]) {
    const [changed, right] = perturb(subject);
    yield [withValue(changed), right];
  }
  if (type === "text") return;
  // The embedded data may be out of date, and so may the page until its script has run.
  yield [withValue(other), other];
  if (hasCopy) yield [withValue(other), value];
}

function means({ text, mention }: Span, wanted: string, { context }: Document): boolean {
  if (!mention) return squeeze(text) === squeeze(wanted);
  return findMentions(mention.type, wanted, context).some(({ key }) =>
    key.split("|").includes(mention.key.split("|")[0]!),
  );
}

async function measure(schema: Schema, source: CorpusSource, labels: number): Promise<void> {
  const labelled = source.documents.filter(({ label }) => label);
  if (labelled.length <= labels) return;
  const taught = { ...source, documents: labelled.slice(0, labels) };
  const { templates } = (await studySource(schema, parseSettings(), taught, { withoutSummary: true })).rules;
  const hasCopy = ({ key }: Column) =>
    templates.some(({ columns }) => own(columns, key)?.rules[0]?.baseline?.copies.length);
  for (const [at, { load, label, contentType }] of labelled.slice(labels, labels + PAGES.read).entries()) {
    const document = await readDocument({ body: await load(), contentType, url: label!.url });
    if (document.kind !== "page") return;
    const read = (html: string) => new Map(valuesIn(schema, templates, buildDocument({ html }, label!.url, {})));
    const right: [Column, Span][] = [];
    for (const [column, found] of valuesIn(schema, templates, document)) {
      const wanted = own(label!.fields, column.name);
      if (wanted === undefined) continue;
      const places = [wanted, ...(own(label!.also, column.name) ?? [])].flatMap((each) =>
        each === null ? [] : locate(document, column, each),
      );
      // A label that the page does not hold says nothing of the rule.
      if (wanted !== null && !places.length) continue;
      const isRight = (span: Span) => places.some((place) => isSameValue(place, span));
      if (found.review) note(found, isRight);
      else clean.push({ labels, isRight: isRight(found.span) });
      if (isGiven(found) && isRight(found.span)) right.push([column, found.span]);
    }
    if (at >= PAGES.perturbed || (labels === 1 && labelled.length > 3)) continue;
    for (const redesigned of REDESIGNS.map((redesign) => read(redesign(document.markup!))))
      for (const [column, span] of right) note(redesigned.get(column), (other) => isSameValue(other, span));
    for (const [column, span] of right)
      for (const [markup, text] of variantsOf(document, span, hasCopy(column)))
        note(read(markup).get(column), (other) => text !== null && means(other, text, document));
  }
}

/** The prior that gives the error rates seen. Values of one source err together, so each rate is taken at its upper bound. */
function fitPrior(): Calibration["prior"] {
  const [few, more] = PAGES.labelled.map((labels) => {
    const some = clean.filter((each) => each.labels === labels);
    const rate = mean(some, ({ isRight }) => Number(!isRight));
    return { labels, error: rate + 2 * Math.sqrt((rate * (1 - rate)) / some.length) };
  });
  const weight = Math.max(0, (more!.error * more!.labels - few!.error * few!.labels) / (few!.error - more!.error));
  const wrong = few!.error * (few!.labels + weight);
  return { right: rounded(Math.max(wrong, weight - wrong)), wrong: rounded(wrong) };
}

/** Ridge logistic regression, by Newton's method. A failed check must not speak for a value, and is left out if it would. */
function fitWeights(used: readonly Signal[] = SIGNALS): Omit<Calibration, "prior"> {
  const rows = new Matrix(doubted.map(({ signals }) => [1, ...used.map((signal) => Number(signals.includes(signal)))]));
  const truth = Matrix.columnVector(doubted.map(({ isRight }) => Number(isRight)));
  const weights = Matrix.zeros(rows.columns, 1);
  for (let step = 0; step < 25; step++) {
    const odds = rows
      .mmul(weights)
      .to1DArray()
      .map((logit) => 1 / (1 + Math.exp(-logit)));
    const gradient = rows
      .transpose()
      .mmul(Matrix.sub(truth, Matrix.columnVector(odds)))
      .sub(Matrix.mul(weights, RIDGE));
    const curvature = rows
      .transpose()
      .mulRowVector(odds.map((each) => each * (1 - each)))
      .mmul(rows);
    weights.add(solve(curvature.add(Matrix.eye(rows.columns).mul(RIDGE)), gradient));
  }
  const [bias, ...others] = weights.to1DArray().map(rounded);
  const sound = used.filter((signal, at) => !(signal in CHECKS && others[at]! >= 0));
  if (sound.length < used.length) return fitWeights(sound);
  return { bias: bias!, weights: Object.fromEntries(used.map((signal, at) => [signal, others[at]])) };
}

const [folder, ...only] = process.argv.slice(2);
if (!folder) throw new Error("Give a folder of corpora, and optionally the names of those to use.");
for (const name of only.length ? only : (await readdir(folder)).sort()) {
  const corpus = await readCorpusFolder(join(folder, name));
  const schema = parseSchema(corpus.schema);
  for (const source of corpus.sources) for (const labels of PAGES.labelled) await measure(schema, source, labels);
}
const describe = (name: unknown, some: { isRight: boolean }[]) =>
  console.log(
    `${name}: ${some.length} values, ${(100 * mean(some, ({ isRight }) => Number(isRight))).toFixed(1)}% right`,
  );
for (const [labels, some] of groupBy(clean, (each) => each.labels)) describe(`no doubt, ${labels} labelled`, some);
describe("in doubt", doubted);
for (const signal of SIGNALS)
  describe(
    `  ${signal}`,
    doubted.filter(({ signals }) => signals.includes(signal)),
  );
const calibration: Calibration = { prior: fitPrior(), ...fitWeights() };
await writeFile(
  new URL("../src/rules/checks/calibration.json", import.meta.url),
  `${JSON.stringify(calibration, null, 2)}\n`,
);
