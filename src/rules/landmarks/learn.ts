// Learns which fragments of a template's pages its rules need, and keeps them only if they give the full read's result.

import type { ReadOptions } from "../../document/read.ts";
import type { Document } from "../../document/tree.ts";
import type { Column, Schema } from "../../schema/columns.ts";
import { isSpanColumn } from "../../schema/columns.ts";
import { own } from "../../util/collections.ts";
import { foundFor } from "../apply.ts";
import { chooseTemplate, isRecord } from "../choose-template.ts";
import type { Landmarks, Template } from "../rule.ts";
import { learnFragments } from "./fragments.ts";
import { resultKeyOf } from "./result-key.ts";
import { markupOf } from "./search.ts";
import { digestOfRules, skim } from "./skim.ts";

/** One page cannot show which of its markup is the template's. */
const MIN_SAMPLES = 2;
/** Fragments are learnt from this many samples, and checked on all. */
const MAX_SAMPLES = 8;

/** Gives landmarks to those of a source's templates that can do with a part of the page. `documents` are its samples. */
export function withLandmarks(
  schema: Schema,
  templates: Template[],
  documents: Document[],
  options: ReadOptions,
): Template[] {
  const pages = documents.filter(({ markup }) => markup);
  if (pages.length < MIN_SAMPLES) return templates;
  const results = pages.map((page) => {
    const result = chooseTemplate(schema, templates, page);
    return result && isRecord(result, page) ? result : undefined;
  });
  return templates.map((template) => {
    const isOwn = (_: unknown, at: number) => results[at]?.template === template;
    const [samples, read] = [pages.filter(isOwn), results.filter(isOwn)];
    const bare = { ...template, landmarks: undefined };
    // A choice that no one place decides may be stated anywhere.
    const isOpen = (column: Column) => !isSpanColumn(column) && !own(template.columns, column.key)?.choice?.isDecisive;
    if (samples.length < MIN_SAMPLES || schema.columns.some(isOpen)) return bare;
    const fragments = learnFragments(schema, template, samples.slice(0, MAX_SAMPLES), options);
    if (!fragments) return bare;
    const lacks = (column: Column) =>
      read.slice(0, MAX_SAMPLES).some((result) => !foundFor(result!.findings, column).length);
    const optional = schema.columns.filter((column) => own(template.columns, column.key) && lacks(column));
    const landmarks: Landmarks = {
      peers: templates.map(({ id }) => id),
      rules: digestOfRules(template),
      // A slice of a page would keep all of it in memory.
      fragments: structuredClone(fragments),
      optional: optional.map(({ key }) => key),
    };
    const marked = { ...template, landmarks };
    const skimmed = pages.map((page) =>
      skim(schema, marked, markupOf({ body: page.markup! })!, page.baseUrl, {
        ...options,
        fetchedAt: page.context.fetchedAt,
      }),
    );
    const isExact = skimmed.every(
      (each, at) => !each || (isOwn(each, at) && resultKeyOf(each.findings) === resultKeyOf(results[at]!.findings)),
    );
    return isExact && skimmed.filter(Boolean).length >= samples.length / 2 ? marked : bare;
  });
}
