import { entry, groupBy, maxBy, own, sum } from "./collections.ts";
import type { Schema } from "./columns.ts";
import { readDocument } from "./document/read.ts";
import type { Document } from "./document/tree.ts";
import { GleanerError } from "./errors.ts";
import { inferTemplate, readAlone } from "./infer.ts";
import { type Assignment, assignColumns, candidatesOf } from "./model/assign.ts";
import type { Model } from "./model/model.ts";
import { recordOf } from "./record.ts";
import { applyRules, type Findings } from "./rules/apply.ts";
import type { SourceRules, Template } from "./rules/rule.ts";
import { matchTemplates } from "./rules/template.ts";
import { sourceOf } from "./sources.ts";
import { clusterDocuments } from "./template/cluster.ts";
import { soundsLikeRefusal } from "./template/refusal.ts";
import { signatureOf } from "./template/signature.ts";
import type { InputDocument, Result } from "./types.ts";

type Lookup = (source: string) => Promise<SourceRules | undefined>;

export interface ExtractOptions {
  /** Reads each document alone, and aligns none with another. */
  each?: boolean;
  /** Adds each column's top candidates to the results; `brief` leaves out the reasons for their scores. */
  explain?: boolean | "brief";
  /** `false` ignores JSON-LD, `<meta>` and state blobs. */
  embedded?: boolean;
  /** People's corrections, which come before the model's rules. */
  correctionsFor?: Lookup;
  /** Learnt rules, which come after the model's. */
  rulesFor?: Lookup;
  /** Receives the rules that were learnt from a source's documents in this call. */
  onRules?: (rules: SourceRules) => void;
}

interface Job {
  at: number;
  id: string;
  source: string | null;
  document: Document;
}

/** With fewer documents than this, alignment cannot tell a constant from a value that happens to repeat. */
const MIN_ALIGNED = 3;

/**
 * Reads documents into records, in the order given. A bad document gets a result with `status: "error"`.
 *
 *     const [result] = await extract(model, [{ body, url: "https://example.com/jobs/7" }]);
 */
export async function extract(model: Model, inputs: InputDocument[], options: ExtractOptions = {}): Promise<Result[]> {
  const results: Result[] = [];
  const finish = (
    job: Job,
    method: Result["method"],
    findings: Findings,
    template?: Template,
    explained?: { assignment: Assignment; at: number },
  ) => {
    const { status, record, evidence } = recordOf(model, job.document, findings);
    const { id, source, document } = job;
    const result: Result = {
      id,
      status,
      method,
      source,
      template: template?.id ?? null,
      signature: signatureOf(document),
      model: model.id,
      record,
      evidence,
      warnings: [],
    };
    if (options.explain) {
      const { assignment, at } = explained ?? { assignment: assignColumns(model, [document]), at: 0 };
      result.candidates = Object.fromEntries(
        [...assignment.rankings].map(([key, ranked]) => [key, candidatesOf(ranked, at, options.explain !== "brief")]),
      );
    }
    results[job.at] = result;
  };
  const finishAlone = (job: Job) => {
    const { findings, assignment } = readAlone(model, job.document);
    finish(job, "single", findings, undefined, { assignment, at: 0 });
  };

  const [correctionsFor, rulesFor] = [once(options.correctionsFor), once(options.rulesFor)];
  const unknown: Job[] = [];
  for (const [at, input] of inputs.entries()) {
    const id = input.id ?? String(at);
    let document: Document;
    try {
      document = await readDocument(input, { dictionaries: model.settings.dictionaries, embedded: options.embedded });
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      results[at] = failed(model, id, sourceOf(input, undefined, model), error);
      continue;
    }
    const job = { at, id, document, source: sourceOf(input, document, model) };
    const tiers: Lookup[] = [
      correctionsFor,
      async (name) => model.sources.find((source) => source.name === name),
      rulesFor,
    ];
    const known =
      job.source === null ? undefined : await readByRules(model.schema, job as Job & { source: string }, tiers);
    if (known) finish({ ...job, source: known.source }, "rules", known.findings, known.template);
    else if (options.each) finishAlone(job);
    else unknown.push(job);
  }

  for (const [source, jobs] of groupBy(unknown, (job) => job.source)) {
    const templates: Template[] = [];
    for (const cluster of clusterDocuments(jobs)) {
      if (cluster.length < MIN_ALIGNED) {
        cluster.forEach(finishAlone);
        continue;
      }
      const { template, assignment, sample } = inferTemplate(
        model,
        cluster.map(({ document }) => document),
      );
      for (const job of cluster) {
        const at = sample.indexOf(job.document);
        finish(
          job,
          "aligned",
          applyRules(job.document, model.schema, template.columns),
          template,
          at < 0 ? undefined : { assignment, at },
        );
      }
      if (cluster.some(({ at }) => results[at]!.status !== "no_record")) templates.push(template);
    }
    if (source !== null && templates.length) options.onRules?.({ name: source, hosts: [], templates });
  }
  return results;
}

/** Each property is read by the first tier whose template has rules for it and still fits the document. */
async function readByRules(schema: Schema, { document, source }: Job & { source: string }, tiers: Lookup[]) {
  const merged: Findings = { values: new Map(), rows: new Map(), isKnownTemplate: true };
  let left = schema.properties;
  let first: { template: Template; source: string } | undefined;
  for (const lookup of tiers) {
    const rules = left.length ? await lookup(first?.source ?? source) : undefined;
    const readings = matchTemplates(rules?.templates ?? [], document)
      .slice(0, 3)
      .map(({ template, broken }) => {
        const findings = applyRules(document, schema, template.columns, broken);
        return { template, findings, ...expectation(template, findings) };
      });
    const best = readings.find(({ found, expected }) => found === expected) ?? maxBy(readings, ({ found }) => found);
    if (!best) continue;
    // An error page in the site's own layout has a heading where the title was, and little else.
    const needed = soundsLikeRefusal(document) ? Math.max(2, best.expected) : best.expected / 2;
    if (!first && best.found < needed) continue;
    first ??= { template: best.template, source: rules!.name };
    const covered = left.filter(({ columns }) => columns.some(({ key }) => own(best.template.columns, key)));
    for (const { name } of covered) {
      if (best.findings.rows.has(name)) merged.rows.set(name, best.findings.rows.get(name)!);
      else merged.values.set(name, best.findings.values.get(name)!);
    }
    left = left.filter((property) => !covered.includes(property));
  }
  return first && { ...first, findings: merged };
}

/** How many of the columns that the template's samples nearly always had were found. */
function expectation({ columns }: Template, { values, rows }: Findings) {
  const usual = Object.entries(columns).filter(
    ([, { presence, rules, confidence }]) => rules.length && presence >= 0.8 && confidence >= 0.5,
  );
  const cells = [...rows.values()].flat();
  const isFound = (key: string) =>
    values.get(key)?.some(({ failedCheck }) => !failedCheck) || cells.some((row) => row.has(key));
  return { expected: usual.length, found: sum(usual, ([key]) => Number(isFound(key))) };
}

function once(lookup: Lookup | undefined): Lookup {
  const answers = new Map<string, ReturnType<Lookup>>();
  return async (source) => lookup && entry(answers, source, () => lookup(source));
}

function failed(model: Model, id: string, source: string | null, { code, message }: GleanerError): Result {
  const names = model.schema.properties.map(({ name }) => name);
  return {
    id,
    status: "error",
    method: null,
    source,
    template: null,
    signature: null,
    model: model.id,
    record: Object.fromEntries(names.map((name) => [name, null])),
    evidence: Object.fromEntries(names.map((name) => [name, { reason: "absent" }])),
    warnings: [],
    error: { code, message },
  };
}
