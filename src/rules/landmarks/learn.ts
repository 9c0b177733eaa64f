// Learns a template's landmarks, and keeps them only if they give the full read's result.

import type { ReadOptions } from "../../document/read.ts";
import { type Document, Flag } from "../../document/tree.ts";
import type { Column, Schema } from "../../schema/columns.ts";
import { isSpanColumn } from "../../schema/columns.ts";
import { own, sum } from "../../util/collections.ts";
import { foundFor } from "../apply.ts";
import { chooseTemplate, isRecord } from "../choose-template.ts";
import type { Landmarks, Selection, Template } from "../rule.ts";
import { landmarkChooser } from "./choose.ts";
import { markupOf } from "./excerpt.ts";
import { needsOf } from "./needs.ts";
import { resultKeyOf } from "./result-key.ts";
import { digestOfRules, skim } from "./skim.ts";

/** One page cannot show which of its markup is the template's. */
const MIN_SAMPLES = 2;
/** Landmarks are learnt from this many samples, and checked on all. */
const MAX_SAMPLES = 8;
/** How much is read around a value without need, in the narrow and in the wide selection. */
const SPARE_BYTES = { narrow: 800, wide: 2400 };
/** Leaving out a smaller share of the samples does not pay for the pages that are read twice. */
const MIN_SAVED = 0.25;

/** The narrow selection and the wide one. */
function selectionsFor(schema: Schema, template: Template, samples: Document[]): (Selection | undefined)[] {
  const choose = landmarkChooser(samples);
  // Without a URL, the canonical link is the page's address, and what relative links start from.
  const hasLinks = Object.values(template.columns).some(({ rules }) =>
    rules.some(({ cut, path }) => cut.kind === "link" || path.startsWith("/html/head/url")),
  );
  return [false, true].map((isWide) => {
    const needs = needsOf(schema, template, samples, isWide);
    if (!needs) return undefined;
    const landmarks = [...choose(needs, SPARE_BYTES[isWide ? "wide" : "narrow"]), ...(hasLinks ? ["<link"] : [])];
    const readsEmbedded = needs.some(({ nodes }) => nodes.some(({ flags }) => flags & Flag.embedded));
    return { landmarks, readsEmbedded };
  });
}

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
    const [narrow, wide] = selectionsFor(schema, template, samples.slice(0, MAX_SAMPLES));
    if (!narrow || !wide) return bare;
    const lacks = (column: Column) =>
      read.slice(0, MAX_SAMPLES).some((result) => !foundFor(result!.findings, column).length);
    const optional = schema.columns.filter((column) => own(template.columns, column.key) && lacks(column));
    const landmarks: Landmarks = {
      peers: templates.map(({ id }) => id),
      rules: digestOfRules(template),
      narrow,
      wide,
      usual: narrow.landmarks.filter((tag) => samples.every(({ markup }) => markup!.includes(tag))),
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
    const saved = sum(skimmed.entries(), ([at, each]) =>
      each ? 1 - each.document.markup!.length / pages[at]!.markup!.length : 0,
    );
    return isExact && saved >= MIN_SAVED * samples.length ? marked : bare;
  });
}
