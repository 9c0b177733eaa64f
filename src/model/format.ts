import { deflateSync, inflateSync } from "fflate";
import { Packr } from "msgpackr";
import { z } from "zod";
import { type SourceRules, sourceRulesShape } from "../rules/rule.ts";
import { parseSchema } from "../schema/parse.ts";
import { GleanerError, messageOf } from "../util/errors.ts";
import { digest } from "../util/hash.ts";
import type { Bag } from "./bag.ts";
import { layoutOf, ROW, type TrainingRows } from "./forest.ts";
import { migrateModel, migrateRules } from "./migrations.ts";
import { bytesShape, type Classifier, type Model, modelShape } from "./model.ts";
import { bagShape } from "./profile.ts";
import { type SourceSummary, summaryShape } from "./summary.ts";

/** Training rows from other domains: numbers only. */
export type Prior = { domain: string; examples: TrainingRows; vocabulary: Bag }[];

/** Raise this with any change to a stored shape, a cue, a feature or a hash, and add a migration. */
export const FORMAT_VERSION = 2;

type Kind = "model" | "rules" | "summary" | "prior";

// Plain maps keep the files readable from other languages.
const packr = new Packr({ useRecords: false, variableMapSize: true, skipValues: [undefined] });
// Maps are read as Maps, because msgpackr renames a key `__proto__` in an object.
const unpackr = new Packr({ useRecords: false, mapsAsObjects: false, copyBuffers: true });

const envelopeShape = z.object({ gleaner: z.string(), version: z.int() });
const sealedShape = z.object({ checksum: z.string(), content: bytesShape });

function seal(kind: Kind, value: unknown): Uint8Array {
  const content = new Uint8Array(packr.pack(value));
  return new Uint8Array(packr.pack({ gleaner: kind, version: FORMAT_VERSION, checksum: digest(content), content }));
}

const unpack = (bytes: Uint8Array) => withObjects(unpackr.unpack(bytes));

/** Turns Maps into objects. It works in place, since most arrays are long and hold only numbers. */
function withObjects(value: unknown): unknown {
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) if (typeof value[at] === "object") value[at] = withObjects(value[at]);
  }
  if (!(value instanceof Map)) return value;
  value.forEach((each, key) => {
    if (typeof each === "object") value.set(key, withObjects(each));
  });
  return Object.fromEntries(value);
}

function open<T>(kind: Kind, bytes: Uint8Array, read: (content: unknown, checksum: string) => T): T {
  try {
    const file = unpack(bytes);
    const envelope = envelopeShape.safeParse(file).data;
    if (envelope?.gleaner !== kind)
      throw new Error(envelope ? `it holds Gleaner's ${envelope.gleaner}` : "it is no Gleaner file");
    if (envelope.version > FORMAT_VERSION) {
      throw new GleanerError(
        "newer_model",
        `The ${kind} file has format ${envelope.version}, and this Gleaner reads up to ${FORMAT_VERSION}. Upgrade Gleaner.`,
      );
    }
    const { checksum, content } = sealedShape.parse(file);
    if (digest(content) !== checksum) throw new Error("its checksum does not match");
    const stored = unpack(content) as Record<string, unknown>;
    const migrate =
      envelope.version > 1 ? undefined : kind === "model" ? migrateModel : kind === "rules" && migrateRules;
    return read(migrate ? migrate(stored) : stored, checksum);
  } catch (error) {
    if (error instanceof GleanerError && error.code === "newer_model") throw error;
    const cause = error instanceof z.ZodError ? z.prettifyError(error).slice(0, 300) : messageOf(error).slice(0, 120);
    throw new GleanerError("damaged_model", `The ${kind} file is damaged: ${cause}`);
  }
}

export function encodeModel(model: Omit<Model, "id">): Uint8Array {
  // Parsing puts the keys in one order, so equal models give equal bytes.
  return seal("model", modelShape.parse({ ...model, schema: model.schema.json }));
}

/**
 * Reads and validates a model file.
 *
 *     const model = decodeModel(await readFile("jobs.msgpack"));
 */
export function decodeModel(bytes: Uint8Array): Model {
  return open("model", bytes, (content, id) => {
    const stored = modelShape.parse(content);
    return { ...stored, id, schema: parseSchema(stored.schema), classifier: checkedOnUse(stored.classifier) };
  });
}

/** Rules need no forest, so it is walked only when it is first used. The checksum has vouched for its bytes. */
function checkedOnUse(classifier: Classifier): Classifier {
  if (classifier.method !== "forest") return classifier;
  return {
    ...classifier,
    get trees() {
      if (layoutOf(classifier.trees)) return classifier.trees;
      throw new GleanerError("damaged_model", "The model file is damaged: its trees are incomplete");
    },
  };
}

export const encodeRules = (rules: SourceRules) => seal("rules", sourceRulesShape.parse(rules));
export const decodeRules = (bytes: Uint8Array) => open("rules", bytes, (content) => sourceRulesShape.parse(content));
export const encodeSummary = (summary: SourceSummary) => seal("summary", summary);
export const decodeSummary = (bytes: Uint8Array) => open("summary", bytes, (content) => summaryShape.parse(content));

export function encodePrior(prior: Prior): Uint8Array {
  return seal(
    "prior",
    prior.map(({ domain, examples, vocabulary }) => ({
      domain,
      vocabulary,
      columns: deflateSync(transposed(examples, ROW), { level: 9 }),
    })),
  );
}

export function decodePrior(bytes: Uint8Array): Prior {
  const shape = z.array(z.object({ domain: z.string(), vocabulary: bagShape, columns: bytesShape }));
  return open("prior", bytes, (content) =>
    shape.parse(content).map(({ domain, vocabulary, columns }) => {
      const inflated = inflateSync(columns);
      if (inflated.length % ROW) throw new Error("its rows have another width");
      return { domain, vocabulary, examples: transposed(inflated, inflated.length / ROW) };
    }),
  );
}

/** A table compresses far better feature by feature than row by row. */
function transposed(table: Uint8Array, width: number): Uint8Array {
  const height = table.length / width;
  const turned = new Uint8Array(table.length);
  for (let row = 0; row < height; row++)
    for (let at = 0; at < width; at++) turned[at * height + row] = table[row * width + at]!;
  return turned;
}
