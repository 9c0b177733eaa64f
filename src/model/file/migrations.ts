// Brings the content of older files to today's shape. It is validated afterwards.
import FORMAT_1 from "../../../models/format-1.json" with { type: "json" };
import { mapValues } from "../../util/collections.ts";

// biome-ignore lint/suspicious/noExplicitAny: the shapes of past formats are not kept
type Old = any;

const named = (names: string[], values: unknown[]) => Object.fromEntries(names.map((name, at) => [name, values[at]]));

const rulesOfFormat1 = (rules: Old) => ({
  ...rules,
  templates: rules.templates.map(({ core, columns, ...template }: Old) => ({
    ...template,
    core: { ...core, sentences: core.statements },
    columns: mapValues(columns, (column: Old) => ({ ...column, conventions: column.habits })),
    // They left out what the checks read. Pages are read in full until the next training.
    landmarks: undefined,
  })),
});

/** For each format in turn, by kind of file: the step to the next. Format 1 knew its features by their positions. */
const STEPS: Record<string, (content: Old) => unknown>[] = [
  {
    rules: rulesOfFormat1,
    model: ({ classifier: { method, ...weights }, profiles, sources, ...model }) => ({
      ...model,
      classifier: { method, version: 1, weights },
      profiles: mapValues(profiles, (profile: Old) => ({
        ...profile,
        bags: named(FORMAT_1.bags, profile.bags),
        indicative: named(FORMAT_1.indicative, profile.indicative),
        traits: named(FORMAT_1.traits, profile.traits),
        spreads: named(FORMAT_1.traits, profile.spreads),
      })),
      sources: sources.map(rulesOfFormat1),
    }),
  },
];

export function migrate(kind: string, version: number, content: unknown): unknown {
  return STEPS.slice(version - 1).reduce((older, step) => step[kind]?.(older) ?? older, content);
}
