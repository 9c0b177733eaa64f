import { LRUCache } from "lru-cache";
import type { Model, SourceRules } from "../index.ts";
import { extract } from "../pipeline/extract.ts";
import { mergeRules } from "../rules/merge.ts";
import type { Schema } from "../schema/columns.ts";
import type { InputDocument } from "../schema/input.ts";
import type { Result } from "../schema/result.ts";

/** The rules that readers have learnt, by model and source. */
export interface Learnt {
  get(key: string): SourceRules | undefined;
  set(key: string, rules: SourceRules): void;
}

export interface ReadingOptions {
  source?: string;
  url?: string;
  fetchedAt?: string;
  each?: boolean;
  explain?: boolean;
  flat?: boolean;
  learnt?: Learnt;
}

export interface Heading {
  name: string;
  path: string[];
  isMap?: boolean;
  isMoneyRange?: boolean;
}

/** What turns documents into results: a model in this process, or a service. */
export interface Reader {
  /** The model's id. */
  model: string;
  headings: Heading[];
  /** It chooses among several domains. */
  isMixed?: boolean;
  read(documents: InputDocument[]): Promise<Result[]>;
}

export const KEPT_SOURCES = 5000;
const KEPT_TEMPLATES = 50;

export function headingsOf({ properties }: Schema): Heading[] {
  return properties.map(({ name, path, isMap, columns: [first] }) => ({
    name,
    path,
    isMap,
    isMoneyRange: first?.shape === "one" && first.type === "money-range",
  }));
}

/** Keeps the rules that it learns from Γ documents or more, so that a site is aligned once and not in every batch. */
export function localReader(model: Model, options: ReadingOptions): Reader {
  const { source, url, fetchedAt, each, explain, flat } = options;
  const learnt: Learnt = options.learnt ?? new LRUCache<string, SourceRules>({ max: KEPT_SOURCES });
  const keyOf = (name: string) => `${model.id} ${name}`;
  const storedRules = async (name: string) => ({ learnt: learnt.get(keyOf(name)) });
  const onRules = (rules: SourceRules) => {
    const sound = rules.templates.filter(({ samples }) => samples >= model.settings.minSamples);
    const { templates } = mergeRules(model.schema, { ...rules, templates: sound }, learnt.get(keyOf(rules.name)))!;
    if (sound.length) learnt.set(keyOf(rules.name), { ...rules, templates: templates.slice(0, KEPT_TEMPLATES) });
  };
  const complete = (document: InputDocument) => ({
    ...document,
    source: document.source ?? source,
    url: document.url ?? url,
    fetchedAt: document.fetchedAt ?? fetchedAt,
  });
  return {
    model: model.id,
    headings: headingsOf(model.schema),
    read: (documents) => extract(model, documents.map(complete), { each, explain, flat, storedRules, onRules }),
  };
}
