// What every file has around its content: its kind, its format's version and a checksum.
import { Packr } from "msgpackr";
import { z } from "zod";
import { GleanerError, messageOf } from "../../util/errors.ts";
import { digest } from "../../util/hash.ts";
import { migrate } from "./migrations.ts";

/** Raise this with a change to a stored shape, a cue or a hash, and add a migration. Features need neither. */
export const FORMAT_VERSION = 2;

type Kind = "model" | "rules" | "summary" | "prior" | "general";

// Plain maps keep the files readable from other languages.
const packr = new Packr({ useRecords: false, variableMapSize: true, skipValues: [undefined] });
// Maps are read as Maps, because msgpackr renames a key `__proto__` in an object.
const unpackr = new Packr({ useRecords: false, mapsAsObjects: false, copyBuffers: true });

const envelopeShape = z.object({ gleaner: z.string(), version: z.int() });
export const bytesShape = z.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array);
const sealedShape = z.object({ checksum: z.string(), content: bytesShape });

export function sealFile(kind: Kind, value: unknown): Uint8Array {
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

export function openFile<T>(kind: Kind, bytes: Uint8Array, read: (content: unknown, checksum: string) => T): T {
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
    return read(migrate(kind, envelope.version, unpack(content)), checksum);
  } catch (error) {
    if (error instanceof GleanerError && error.code === "newer_model") throw error;
    const cause = error instanceof z.ZodError ? z.prettifyError(error).slice(0, 300) : messageOf(error).slice(0, 120);
    throw new GleanerError("damaged_model", `The ${kind} file is damaged: ${cause}`);
  }
}
