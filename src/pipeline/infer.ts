import { type Document, Flag } from "../document/tree.ts";
import { type Assignment, assignColumns } from "../model/assign.ts";
import type { Model } from "../model/model.ts";
import { applyRules, type Findings, type Found } from "../rules/apply.ts";
import type { Template } from "../rules/rule.ts";
import { templateOf } from "../rules/template.ts";
import { groupBy, mean, spread } from "../util/collections.ts";
import { learnConventions } from "../values/index.ts";
import { compileRules } from "./compile.ts";

const ALIGNED = { most: 16, fewest: 3, nodes: 24_000 };

/** How many of a template's documents are aligned. The rest are read by the rules made from these. */
export function alignable(documents: Document[]): number {
  const affordable = Math.floor(ALIGNED.nodes / mean(documents, ({ nodes }) => nodes.length));
  return Math.max(ALIGNED.fewest, Math.min(ALIGNED.most, affordable));
}

/** Aligns and classifies the documents of a template that has no labels, and compiles its rules. */
export function inferTemplate(
  model: Model,
  documents: Document[],
): { template: Template; assignment: Assignment; sample: Document[] } {
  const sample = spread(documents, alignable(documents));
  const assignment = assignColumns(model, sample);
  return {
    template: {
      ...templateOf(sample),
      samples: documents.length,
      columns: compileRules(model.schema, sample, assignment),
    },
    assignment,
    sample,
  };
}

/** Whether a list was found in embedded data of which only the opening is read. */
function mayGoOn({ unread }: Document, { picks }: Assignment): boolean {
  const lists = [...picks.values()].filter(([spans]) => spans && spans.length > 1);
  return !!unread?.tags.has("json") && lists.some(([spans]) => spans![0]!.span.node.flags & Flag.embedded);
}

/** Reads one document with no template to lean on. */
export function readAlone(model: Model, document: Document): { findings: Findings; assignment: Assignment } {
  const assignment = assignColumns(model, [document]);
  const { schema } = model;
  // Only the start of a very long list was classified, so it takes rules to read the rest.
  const isCut = assignment.isTruncated || mayGoOn(document, assignment);
  const lists = schema.properties.filter(({ columns }) => isCut && columns[0]!.shape !== "one");
  const rules = compileRules({ ...schema, properties: lists }, [document], assignment);
  const findings = applyRules(document, schema, rules);
  for (const { name, columns } of schema.properties.filter((property) => !lists.includes(property))) {
    const found = columns.flatMap(({ key }) => {
      const picks = assignment.picks.get(key)?.[0] ?? [];
      const conventions = learnConventions(
        picks.flatMap(({ span: { mention } }) => (mention ? [{ mention, context: document.context }] : [])),
      );
      return picks.map(({ span, confidence, row }): Found & { key: string; row?: number } => ({
        key,
        row,
        span,
        confidence,
        conventions,
        origin: "inferred",
      }));
    });
    if (columns[0]!.shape !== "cell") findings.values.set(name, found);
    else {
      const rows = [...groupBy(found, ({ row }) => row!)].sort(([a], [b]) => a - b);
      findings.rows.set(
        name,
        rows.map(([, cells]) => new Map(cells.map((cell) => [cell.key, cell]))),
      );
    }
  }
  return { findings, assignment };
}
