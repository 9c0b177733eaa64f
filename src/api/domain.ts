// What the API says about a domain.
import { z } from "zod";
import { labelShape } from "../schema/labels.ts";
import { byKey } from "../util/by-key.ts";

const time = z.iso.datetime();

/** Held-out F1 by source and column. */
const scoresShape = z.record(z.string(), z.record(z.string(), z.number()));

export const versionShape = z
  .object({
    id: z.int(),
    kind: z.enum(["pushed", "trained", "reviewed", "rollback"]),
    model: z.string().describe("The id that results carry."),
    scores: scoresShape.nullable(),
    run: z.string().nullable(),
    restores: z.int().nullable(),
    source: z.string().nullable().describe("The one source that a review or rollback changed."),
    erased: z.boolean().describe("An erasure has deleted its model, so it cannot serve again."),
    createdAt: time,
  })
  .meta({ id: "Version" });

const problemShape = z
  .object({
    source: z.string(),
    document: z.string().optional(),
    message: z.string(),
    column: z.string().optional(),
    value: z.unknown().optional(),
    nearest: z.string().optional(),
  })
  .meta({ id: "Problem" });

export const runShape = z
  .object({
    id: z.string(),
    state: z.enum(["running", "published", "rejected", "unchanged", "failed"]),
    trigger: z.enum(["cron", "request", "erasure"]),
    stage: z.enum(["scan", "study", "fit", "compile", "publish"]),
    progress: z.object({ done: z.int(), total: z.int() }).describe("Of the current stage."),
    startedAt: time,
    finishedAt: time.nullable(),
    reason: z.string().nullable(),
    version: z.int().nullable(),
    scores: scoresShape.nullable(),
    gate: z.object({ candidate: z.number(), serving: z.number(), compared: z.int() }).nullable(),
    sources: z.object({ studied: z.int(), compiled: z.int(), changed: z.int(), toReview: z.int(), failed: z.int() }),
    problems: z.array(problemShape).describe("The first 100."),
    problemCount: z.int(),
  })
  .meta({ id: "Run" });

export const documentShape = z
  .object({
    source: z.string(),
    id: z.string(),
    hash: z.string().describe("The object's ETag: the MD5 of its bytes."),
    bytes: z.int(),
    contentType: z.string().nullable(),
    decoded: z.boolean().describe("It came as a string, so it is UTF-8 whatever it declares."),
    label: labelShape.nullable(),
    revision: z.int().describe("Of the label; 0 without one."),
  })
  .meta({ id: "Document" });

const changeShape = z.object({
  column: z.string(),
  document: z.string(),
  before: z.unknown(),
  after: z.unknown(),
});

export const sourceShape = z
  .object({
    name: z.string(),
    documents: z.int(),
    labels: z.int(),
    samples: z.int(),
    hosts: z.array(z.string()).describe("The other names that its rules answer to."),
    hasRules: z.boolean(),
    hasCorrections: z.boolean(),
    held: z.boolean().describe("It was rolled back, so new rules wait for review."),
    review: z.array(changeShape).nullable().describe("What the rules that wait for review would change."),
  })
  .meta({ id: "Source" });

export const correctionLogShape = z.object({
  revision: z.string().describe("Changes with the source's corrections and labels."),
  corrections: z
    .array(z.object({ id: z.int(), property: z.string(), createdAt: time }))
    .describe("Those that can be undone."),
});

export const storedRulesShape = z.object({
  source: z.string(),
  learnt: z.base64().nullable(),
  corrections: z.base64().nullable(),
});

const ratesShape = z.object({
  documents: z.int(),
  fit: z.number().nullable().describe("The share of documents that rules fitted."),
  filled: z.record(z.string(), z.number()).describe("Among those, the share with a value, by column."),
});

const signShape = z.object({
  kind: z.enum(["layout", "no_record", "empty", "overruled", "swapped", "changed"]),
  column: z.string().nullable(),
  message: z.string(),
});

const remedyShape = z.object({
  action: z.enum(["review", "correct", "push", "run", "sample", "wait", "label"]),
  message: z.string(),
});

export const driftShape = z
  .object({
    source: z.string(),
    drifted: z.boolean(),
    signs: z.array(signShape).describe("How its recent documents differ from the usual."),
    remedy: remedyShape.nullable().describe("What mends it, if it has drifted."),
    layout: z.boolean().describe("The rules have stopped fitting."),
    columns: z.array(z.string()).describe("The columns that have gone empty."),
    noRecord: z.int(),
    total: ratesShape,
    usual: ratesShape,
    recent: ratesShape,
    seenAt: time,
  })
  .meta({ id: "Drift" });

const alertShape = z.object({
  code: z.enum(["drift", "review", "run_failed", "model_rejected", "push_refused"]),
  message: z.string(),
});

export type Scores = z.infer<typeof scoresShape>;
export type Version = z.infer<typeof versionShape>;
export type RunProblem = z.infer<typeof problemShape>;
export type Run = z.infer<typeof runShape>;
export type StoredDocument = z.infer<typeof documentShape>;
export type Change = z.infer<typeof changeShape>;
export type Source = z.infer<typeof sourceShape>;
export type CorrectionLog = z.infer<typeof correctionLogShape>;
export type StoredRules = z.infer<typeof storedRulesShape>;
export type Sign = z.infer<typeof signShape>;
export type Remedy = z.infer<typeof remedyShape>;
export type Alert = z.infer<typeof alertShape>;
export type Drift = z.infer<typeof driftShape>;

export interface PageRequest {
  cursor?: string;
  limit: number;
}

export interface Page<T> {
  items: T[];
  /** Asks for the next page; `null` on the last. */
  cursor: string | null;
}

export const changeOfDomainShape = z.strictObject({
  schema: z.any().optional(),
  settings: byKey(z.any()).optional().describe("A JSON Merge Patch: null resets a setting."),
  renames: byKey(z.string()).optional().describe("For each column that `schema` renames, its new key by its old one."),
});

export type ChangeOfDomain = z.infer<typeof changeOfDomainShape>;

export const statusShape = z
  .object({
    name: z.string(),
    schema: z.any(),
    settings: z.record(z.string(), z.any()).describe("As they were given, without defaults."),
    serving: versionShape.nullable(),
    servingSchema: z.any().describe("That of the serving model, or null."),
    schemaServes: z.boolean().describe("False while the serving model has other columns than `schema`."),
    refusal: z.string().nullable().describe("Why the gate holds a model back, for as long as a forced run applies."),
    alerts: z.array(alertShape).describe("What needs a person."),
    refusedPush: z.object({ code: z.string(), message: z.string(), seenAt: z.string() }).nullable(),
    lastRun: runShape.nullable(),
    counts: z.object({ sources: z.int(), documents: z.int(), labels: z.int(), toReview: z.int(), drifted: z.int() }),
  })
  .meta({ id: "Domain" });
