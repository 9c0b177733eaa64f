import type { Document, Span } from "../document/tree.ts";
import type { Property } from "../schema/columns.ts";
import type { Origin } from "../schema/result.ts";
import { basicRuleOf, showBasicRule } from "../template/basic-rule.ts";
import { coreOf, fitIn, fits, lacksSentences, meanFit } from "../template/fingerprint.ts";
import { outlineOf, signatureOf } from "../template/signature.ts";
import { compareText, entry, groupBy, topBy } from "../util/collections.ts";
import { digest } from "../util/hash.ts";
import { placesOf } from "./checks/parts.ts";
import type { Broken } from "./cue-match.ts";
import type { Example, Target } from "./examples.ts";
import { induceColumn } from "./induce.ts";
import { matchRule } from "./match.ts";
import { layoutsOf } from "./rows.ts";
import type { ColumnRules, Template } from "./rule.ts";
import { CHOOSING } from "./tuning.ts";

const MAX_SIGNATURES = 32;

/** A template for these documents, as yet without rules. */
export function templateOf(documents: Document[]): Template {
  const core = coreOf(documents);
  const distinct = (name: (document: Document) => string) =>
    [...new Set(documents.map(name))].sort(compareText).slice(0, MAX_SIGNATURES);
  return {
    id: digest([...core.paths, ...core.classes, ...core.phrases, ...core.sentences]).slice(-12),
    kind: documents[0]!.kind,
    samples: documents.length,
    signatures: distinct(signatureOf),
    outlines: distinct(outlineOf),
    core,
    places: placesOf(documents),
    columns: {},
  };
}

/** The templates that a document may belong to, in tiers: its exact signature, its outline, then the nearest. */
export function matchTemplates(templates: Template[], document: Document): { template: Template; broken: Broken }[] {
  const tierOf = ({ signatures, outlines }: Template) =>
    signatures.includes(signatureOf(document)) ? 2 : outlines.includes(outlineOf(document)) ? 1 : 0;
  const fitting = templates.filter((template) => {
    const { kind, core } = template;
    if (kind !== document.kind || lacksSentences(document, core.sentences)) return false;
    if (kind === "mail" && fitIn("phrases", core, document) < CHOOSING.minMailPhrases) return false;
    return fits(core, document, CHOOSING.minFit) || tierOf(template) > 0;
  });
  const ranked = fitting.length > 1 ? topBy(fitting, (each) => tierOf(each) + meanFit(each.core, document)) : fitting;
  return ranked.map((template) => ({
    template,
    broken: (["paths", "classes"] as const).filter(
      (view) => fitIn(view, template.core, document) < CHOOSING.brokenShare,
    ),
  }));
}

/** The rules for one property's columns, from the examples by column key. */
export function induceProperty(
  property: Property,
  examples: Map<string, Example[]>,
  origin: Origin,
  unlabelled?: Document[],
): [string, ColumnRules][] {
  const rows = new Map<Document, Map<Target["row"], Map<string, Span>>>();
  const induced = property.columns.flatMap((column): [string, ColumnRules][] => {
    const ofColumn = examples.get(column.key);
    if (!ofColumn?.length) return [];
    const { rules, found } = induceColumn(column, ofColumn, origin, unlabelled);
    for (const { document, targets } of ofColumn) {
      for (const target of targets.filter((each) => found.has(each))) {
        const inDocument = entry(rows, document, () => new Map());
        entry(inDocument, target.row, () => new Map()).set(column.key, found.get(target));
      }
    }
    return rules.rules.length || !rules.presence ? [[column.key, rules]] : [];
  });
  if (property.columns[0]!.shape !== "cell") return induced;
  const layouts = layoutsOf(
    property.columns,
    [...rows.values()].flatMap((inDocument) => [...inDocument.values()]),
  );
  return induced.map(([key, rules]) => [key, { ...rules, layout: layouts.get(key) }]);
}

/** Gives the rules their readable form, where Γ samples show that it is the template's wording and not one person's. */
export function addPatterns(template: Template, documents: Document[], minSamples: number): void {
  const readers = groupBy(documents, ({ addressees }) => addressees.join());
  if (template.samples < minSamples || (template.kind === "mail" && readers.size < Math.min(minSamples, 5))) return;
  const varied = template.kind === "mail" ? [...readers.values()].map((mails) => mails[0]!) : documents;
  for (const rule of Object.values(template.columns).flatMap(({ rules }) => rules)) {
    const samples = varied.flatMap((document) =>
      matchRule(document, rule, false).map(({ span }) => ({ document, node: span.node, text: span.text })),
    );
    const isPart = samples.some(({ node, text }) => text.length < node.end - node.start - 2);
    if (isPart && new Set(samples.map(({ text }) => text)).size >= Math.min(minSamples, 5))
      rule.pattern = showBasicRule(basicRuleOf(samples));
  }
}
