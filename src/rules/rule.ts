import { z } from "zod";
import { SPLITS } from "../template/cut.ts";
import { byKey } from "../util/by-key.ts";
import { conventionsShape } from "../values/conventions.ts";
import { MENTION_TYPES } from "../values/index.ts";
import { ROLES } from "./checks/roles.ts";
import { CUE_NAMES } from "./cues.ts";

const hashes = z.array(z.int());
const share = z.number().min(0).max(1);

const cutShape = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("text"),
    after: hashes.min(1).max(8).optional(),
    skip: z.int().optional(),
    before: hashes.max(32).optional(),
    keep: z.int().optional(),
    split: z.enum(SPLITS).optional(),
  }),
  z.object({ kind: z.literal("mention"), type: z.enum(MENTION_TYPES) }),
  z.object({ kind: z.literal("link") }),
]);

/** What a rule's samples showed around the value. */
const baselineShape = z.object({
  samples: z.int(),
  /** The type of mention that the values were. */
  type: z.string().optional(),
  /** The states and roles that some of them had. */
  state: z.int(),
  roles: z.array(z.enum(ROLES)),
  /** The words next to them. Left out if these vary, since they are data then. */
  before: hashes.optional(),
  after: hashes.optional(),
  isBare: z.boolean(),
  hasRest: z.boolean(),
  /** Set if all had a unit, so that one in another unit can be converted. */
  isMeasure: z.boolean().optional(),
  /** For plain numbers: the power of ten that none exceeded. */
  largest: z.number().optional(),
  /** A key for each rival that stood beside one of them. Left out where nothing is known. */
  rivals: hashes.optional(),
  /** The paths of the embedded data that always agreed. */
  copies: hashes,
  /** The small elements around the value that each page had once, innermost first, as their path and kind. */
  homes: z.array(z.tuple([z.int(), z.int()])).max(8),
  /** Classes and phrases of the template's own that followed the value. */
  parts: hashes,
});

/** One way to find a column's value: which node, what part of it, and what the result must look like. */
const ruleShape = z.object({
  /** Whether the node is a text or an element. */
  leaf: z.boolean(),
  cues: z
    .array(z.object({ name: z.enum(CUE_NAMES), hash: z.int(), weight: z.number().positive(), required: z.boolean() }))
    .max(30),
  /** The places that came closest without being the value, each as the bit set of the cues that it had. */
  rivals: hashes.max(64),
  cut: cutShape,
  check: z.object({ maxLength: z.number(), minDigits: share }),
  /** Rules of format 1 lack it. */
  baseline: baselineShape.optional(),
  /** The place in the template. */
  path: z.string(),
  /** The basic rule in readable form. Kept only where there were enough samples to tell wording from data. */
  pattern: z.string().optional(),
});

/** Where a cell lies in its row. */
const layoutShape = z.object({
  /** The cells that it always came before. */
  precedes: z.array(z.string()),
  /** The most levels that lay between it and the element around its row. */
  rise: z.int(),
  /** A heading that holds for the rows below it. */
  shared: z.boolean(),
});

/** How a template states an enum or a boolean. Options are given by their position in the schema. */
const choiceShape = z.object({
  /** The site's own words for the options, as hashes. */
  phrases: z.array(z.tuple([z.int(), z.int()])),
  /** The kinds of statement that a label contradicted. */
  misleading: z.array(z.string()),
  /** The option of all the samples that state none. */
  usual: z.int().optional(),
  /** Whether the rule's place alone settles it. A button that buys may stay when the item has gone. */
  isDecisive: z.boolean(),
});

/** What belongs to a long text, of the blocks in the element that holds it. */
const clutterShape = z.object({
  /** Kinds of block. */
  kept: hashes,
  dropped: hashes,
  /** Short texts that were dropped although their kind is kept. */
  wordings: hashes,
});

/** Where a few labels all say `null`: the kinds of place that their pages had, and how often one named the column. */
const absenceShape = z.object({ kinds: hashes, named: z.int() });

const columnRulesShape = z.object({
  origin: z.enum(["labelled", "reviewed", "inferred"]),
  confidence: share,
  /** The share of the samples that had a value. */
  presence: share,
  /** Alternatives, best first. None means that the template lacks the column. */
  rules: z.array(ruleShape),
  conventions: conventionsShape,
  layout: layoutShape.optional(),
  choice: choiceShape.optional(),
  /** Without it, all that a rule finds is the value. */
  clutter: clutterShape.optional(),
  absence: absenceShape.optional(),
});

/** The parts of a page that are read. */
const selectionShape = z.object({
  /** The openings of start tags. Their elements are read, wherever they stand. */
  landmarks: z.array(z.string().min(2).max(200)),
  readsEmbedded: z.boolean(),
});

const landmarksShape = z.object({
  /** The ids of the source's templates when these were learnt. */
  peers: z.array(z.string()),
  /** A digest of the rules that they were learnt for. */
  rules: z.string(),
  /** The first is enough to find and check the values. The second adds what a doubt may ask for. */
  narrow: selectionShape,
  wide: selectionShape,
  /** The narrow landmarks that every sample had. Without them all, a missing value may only have been restyled. */
  usual: z.array(z.string()),
  /** The columns that some samples lacked. The whole group in which a value would stand is read. */
  optional: z.array(z.string()),
});

const templateShape = z.object({
  id: z.string(),
  kind: z.enum(["page", "mail"]),
  samples: z.int(),
  signatures: z.array(z.string()),
  outlines: z.array(z.string()),
  core: z.object({ paths: hashes, classes: hashes, phrases: hashes, sentences: hashes }),
  /** Every kind of place in which a sample had text. */
  places: hashes.optional(),
  /** By column key. */
  columns: byKey(columnRulesShape),
  landmarks: landmarksShape.optional(),
});

/** All that is needed to read one source. */
export const sourceRulesShape = z.object({
  name: z.string(),
  hosts: z.array(z.string()),
  templates: z.array(templateShape),
});

export type Rule = z.infer<typeof ruleShape>;
export type Absence = z.infer<typeof absenceShape>;
export type Baseline = z.infer<typeof baselineShape>;
export type Clutter = z.infer<typeof clutterShape>;
export type Layout = z.infer<typeof layoutShape>;
export type ColumnRules = z.infer<typeof columnRulesShape>;
export type Template = z.infer<typeof templateShape>;
export type SourceRules = z.infer<typeof sourceRulesShape>;
export type Selection = z.infer<typeof selectionShape>;
export type Landmarks = z.infer<typeof landmarksShape>;
