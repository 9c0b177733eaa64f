// How a source's rules follow its labels and its site. Each step keeps what works and adds to it.
import type { Model } from "../model/model.ts";
import { dropRules, isSameTemplate, mergeRules, withFallbacks } from "../rules/merge.ts";
import type { ColumnRules, SourceRules } from "../rules/rule.ts";
import type { CorpusDocument, CorpusSource } from "../schema/corpus.ts";
import type { Result } from "../schema/result.ts";
import { changesBetween, probe } from "./probe.ts";
import { inferRules } from "./train.ts";

/** Two sets of rules are compared on this many documents. */
const PROBED = 20;
/** The most fresh documents that are tried against the rules. */
const FRESH = 200;

const among = (columns: string[]) => (key: string) =>
  columns.some((column) => key === column || key.startsWith(`${column}.`));

/** Documents are given newest first, since those are the most like the traffic to come. */
export class Relearning {
  readonly #model: Model;
  readonly #source: CorpusSource;

  constructor(model: Model, source: CorpusSource) {
    this.#model = model;
    this.#source = source;
  }

  /** Adds the templates and columns that `known` lacks. */
  infer(known: SourceRules | undefined, documents = this.#source.documents): Promise<SourceRules> {
    return inferRules(this.#model, { ...this.#source, documents }, known);
  }

  probe(rules: SourceRules | undefined, documents = this.#source.documents.slice(0, PROBED)): Promise<Result[]> {
    return probe(this.#model, { ...this.#source, documents }, rules);
  }

  /** Without the inferred rules that give no value, so that another model can have a try. A row stays whole. */
  withoutBlanks(known: SourceRules, isChosen = (_key: string) => true): SourceRules {
    const { schema, settings } = this.#model;
    const isBlank = ({ origin, rules, confidence }: ColumnRules) =>
      origin === "inferred" && (rules.length === 0 || confidence < settings.minConfidence);
    const isCell = (key: string) => schema.columns.some((column) => column.key === key && column.shape === "cell");
    return dropRules(known, schema, (key, rule) => isChosen(key) && isBlank(rule) && !isCell(key));
  }

  /** The rules of new labels in place of those of the old. What was inferred stays where the labels say nothing. */
  async withLabels(
    taught: SourceRules | undefined,
    current: SourceRules | undefined,
  ): Promise<SourceRules | undefined> {
    if (!taught || !current) return taught ?? current;
    const { schema } = this.#model;
    const templates = current.templates.filter(
      (template) =>
        Object.values(template.columns).every(({ origin }) => origin !== "labelled") ||
        taught.templates.some((other) => isSameTemplate(template, other)),
    );
    const inferred = dropRules({ ...current, hosts: [], templates }, schema, (_, { origin }) => origin === "labelled");
    const merged = mergeRules(schema, taught, inferred)!;
    // Labels from before a change of the site must not undo the repair that followed it. So an inferred rule stays as
    // a fallback if it reads pages that the labels' rule does not, and agrees with it on the labelled ones.
    const differing = async (documents?: CorpusDocument[]) =>
      changesBetween(await this.probe(current, documents), await this.probe(merged, documents), true);
    const lost = (await differing()).filter(({ after }) => after === null).map(({ column }) => column);
    if (lost.length === 0) return merged;
    const labelled = this.#source.documents.filter(({ label }) => label).slice(0, PROBED);
    const refuted = new Set((await differing(labelled)).map(({ column }) => column));
    return withFallbacks(merged, inferred, among(lost.filter((column) => !refuted.has(column))));
  }

  /** Learns the columns that have gone empty anew, from fresh documents alone. The old rule stays as a fallback. */
  async withColumnsRepaired(known: SourceRules, columns: string[], fresh: CorpusDocument[]): Promise<SourceRules> {
    if (columns.length === 0 || fresh.length < this.#model.settings.minSamples) return known;
    const { schema } = this.#model;
    const isEmpty = among(columns);
    const relearnt = await this.infer(dropRules(known, schema, isEmpty), fresh);
    return withFallbacks(mergeRules(schema, this.withoutBlanks(relearnt, isEmpty), known)!, known, isEmpty);
  }

  /**
   * Learns from the fresh documents that no rule reads. Inference over all documents can miss these: they may be few
   * among many old ones, or so like an old template that it seems to cover them.
   */
  async withNewLayouts(known: SourceRules, fresh: CorpusDocument[]): Promise<SourceRules> {
    if (fresh.length < this.#model.settings.minSamples) return known;
    const tried = fresh.slice(0, FRESH);
    const results = await this.probe(known, tried);
    const unread = tried.filter((_, at) => results[at]!.method === "single" && results[at]!.status !== "no_record");
    return withFallbacks(known, await this.infer(undefined, unread), () => true);
  }
}
