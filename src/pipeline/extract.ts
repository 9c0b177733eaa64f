import { readParts } from "../document/read.ts";
import type { Document } from "../document/tree.ts";
import { type Assignment, assignColumns, candidatesOf } from "../model/assign.ts";
import { withStated } from "../model/meaning/stated.ts";
import type { Model } from "../model/model.ts";
import { applyRules, type Findings } from "../rules/apply.ts";
import { withLandmarks } from "../rules/landmarks/learn.ts";
import type { SourceRules, Template } from "../rules/rule.ts";
import type { InputDocument } from "../schema/input.ts";
import { nestedResult } from "../schema/nesting.ts";
import type { Result } from "../schema/result.ts";
import { clusterDocuments } from "../template/cluster.ts";
import { signatureOf } from "../template/signature.ts";
import { entry, groupBy, spread } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { inferTemplate, readAlone } from "./infer.ts";
import { joinParts } from "./join-parts.ts";
import { isMessagePage, readByLandmarks, readByRules } from "./known.ts";
import { type StoredRules, tiersOf } from "./precedence.ts";
import { noRecord, recordOf } from "./record.ts";
import { sourceOf } from "./sources.ts";
import { warningsOf } from "./warnings.ts";

export interface ExtractOptions {
  /** Reads each document alone, and aligns none with another. */
  each?: boolean;
  /** Adds each column's top candidates to the results; `brief` leaves out the reasons for their scores. */
  explain?: boolean | "brief";
  /** Reads every page in full, so that it has a signature, even where landmarks would do. */
  whole?: boolean;
  /** Gives each value's XPath in its own document, not its place in the template. Implies `whole`, as `explain` does. */
  pinpoint?: boolean;
  /** Gives each member of a nested object under its dotted name, and a map as rows of `name` and `value`. */
  flat?: boolean;
  /** `false` ignores JSON-LD, `<meta>` and state blobs. */
  embedded?: boolean;
  /** Looks up a source's rules that are kept outside the model. */
  storedRules?: (source: string) => Promise<StoredRules | undefined>;
  /** Receives the rules that were learnt from a source's documents in this call. */
  onRules?: (rules: SourceRules) => void;
}

/** A page, or one part of a mail. */
interface Job {
  result?: Result;
  id: string;
  source: string | null;
  document: Document;
  tiers: SourceRules[];
}

/** With fewer documents than this, alignment cannot tell a constant from a value that happens to repeat. */
const MIN_ALIGNED = 3;
const LANDMARK_SAMPLES = 32;
const STATE_UNSEARCHED = {
  code: "limit_reached",
  message:
    "Only the opening of the page's embedded data was searched. A label for this source finds a value in the rest.",
};

/**
 * Reads documents into records, in the order given. A bad document gets a result with `status: "error"`.
 *
 *     const [result] = await extract(model, [{ body, url: "https://example.com/jobs/7" }]);
 */
export async function extract(model: Model, inputs: InputDocument[], options: ExtractOptions = {}): Promise<Result[]> {
  const finish = (
    job: Job,
    method: Result["method"],
    found: Findings,
    template?: Template,
    explained?: { assignment: Assignment; at: number },
  ) => {
    const { id, source, document, tiers } = job;
    const findings = document.kind === "page" || isTaught(found) ? found : withStated(model.schema, document, found);
    const refusal = explained?.assignment.refusal;
    const isMessage = method !== "rules" && isMessagePage(model, document, tiers, findings);
    const { status, record, evidence } = isMessage
      ? noRecord(model.schema)
      : recordOf(model, document, findings, options.pinpoint);
    const result: Result = {
      id,
      status,
      ...(status === "no_record" && { reason: isMessage ? "message_page" : (refusal ?? "no_values") }),
      method,
      source,
      template: template?.id ?? null,
      signature: document.isExcerpt ? null : signatureOf(document),
      model: model.id,
      record,
      evidence,
      warnings: [...document.warnings, ...(status === "no_record" ? [] : warningsOf(document, findings))],
    };
    if (method !== "rules" && document.unread?.tags.has("json") && Object.values(record).includes(null))
      result.warnings.push(STATE_UNSEARCHED);
    if (options.explain) {
      const { assignment, at } =
        explained && explained.at >= 0 ? explained : { assignment: assignColumns(model, [document]), at: 0 };
      result.candidates = Object.fromEntries(
        [...assignment.rankings].map(([key, ranked]) => [key, candidatesOf(ranked, at, options.explain !== "brief")]),
      );
    }
    job.result = result;
  };
  const finishAlone = (job: Job) => {
    const { findings, assignment } = readAlone(model, job.document);
    finish(job, "single", findings, undefined, { assignment, at: 0 });
  };

  const { schema, settings } = model;
  const reading = { dictionaries: settings.dictionaries, embedded: options.embedded };
  const maySkim = !(options.whole || options.pinpoint || options.explain);
  const tiersBySource = new Map<string, Promise<SourceRules[]>>();
  const tiersFor = (source: string | null) =>
    source === null
      ? []
      : entry(tiersBySource, source, async () => tiersOf(model, source, await options.storedRules?.(source)));
  const unknown: Job[] = [];
  const outcomes: (Job[] | Result)[] = [];
  for (const [at, input] of inputs.entries()) {
    const id = input.id ?? String(at);
    const given = sourceOf(input, undefined, model);
    const skimmed = maySkim ? readByLandmarks(schema, input, await tiersFor(given), reading) : undefined;
    const jobs: Job[] = [];
    let parts: Document[];
    try {
      parts = skimmed ? [skimmed.document] : await readParts(input, reading);
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      outcomes.push(failed(model, id, given, error));
      continue;
    }
    for (const document of parts) {
      const source = given ?? sourceOf(input, document, model);
      const tiers = await tiersFor(source);
      const known = skimmed ?? readByRules(model, document, tiers);
      const job = { id, document, tiers, source: known?.source ?? source };
      jobs.push(job);
      if (known) finish(job, "rules", known.findings, known.template);
      else if (options.each || document.isSecondary) finishAlone(job);
      else unknown.push(job);
    }
    // A page's tree is let go as soon as it has been read.
    outcomes.push(jobs.length === 1 && jobs[0]!.result ? jobs[0]!.result : jobs);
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
      // Alignment favours what stands still, and on some sites only the teasers do. A page alone shows what it is.
      if (assignment.refusal === "list_page") {
        cluster.forEach(finishAlone);
        continue;
      }
      for (const job of cluster) {
        finish(job, "aligned", applyRules(job.document, model.schema, template.columns), template, {
          assignment,
          at: sample.indexOf(job.document),
        });
      }
      if (cluster.some(({ result }) => result!.status !== "no_record")) templates.push(template);
    }
    if (source === null || !templates.length || !options.onRules) continue;
    // Learning landmarks pays only where many more pages are to come.
    const documents =
      jobs.length < settings.minSamples ? [] : spread(jobs, LANDMARK_SAMPLES).map(({ document }) => document);
    options.onRules({ name: source, hosts: [], templates: withLandmarks(schema, templates, documents, reading) });
  }
  const results = outcomes.map((jobs) =>
    Array.isArray(jobs)
      ? joinParts(
          schema,
          jobs.map(({ result, document }) => ({ result: result!, isSecondary: document.isSecondary })),
        )
      : jobs,
  );
  return options.flat ? results : results.map((result) => nestedResult(schema, result));
}

/** Whether a person's labels or corrections found any of the values. */
const isTaught = ({ values, rows }: Findings) =>
  [...values.values(), ...[...rows.values()].flat().map((row) => [...row.values()])]
    .flat()
    .some(({ origin }) => origin !== "inferred");

export function failed(model: Model, id: string, source: string | null, { code, message }: GleanerError): Result {
  const { record, evidence } = noRecord(model.schema);
  return {
    id,
    status: "error",
    method: null,
    source,
    template: null,
    signature: null,
    model: model.id,
    record,
    evidence,
    warnings: [],
    error: { code, message },
  };
}
