// The values that the service writes to KV and R2. Each is whole by itself, so a stale read never mixes two versions.
import { Packr } from "msgpackr";
import { z } from "zod";
import { domainSettingsShape } from "../../api/settings.ts";
import { GleanerError } from "../../util/errors.ts";

const FORMAT = 1;
const packr = new Packr({ useRecords: false });
const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

function codec<Shape extends z.ZodType>(shape: Shape) {
  const envelope = z.tuple([z.literal(FORMAT), shape]);
  return {
    // pack() returns a view of a buffer that it goes on using.
    encode: (value: z.input<Shape>): Uint8Array => new Uint8Array(packr.pack([FORMAT, value])),
    decode(packed: Uint8Array): z.output<Shape> {
      try {
        return envelope.parse(packr.unpack(packed))[1] as z.output<Shape>;
      } catch {
        throw new GleanerError("damaged_model", "A stored entry is damaged, or was written by a newer Gleaner.");
      }
    },
  };
}

const pushShape = z.object({ hash: z.string(), nonce: z.string().nullable() });

export type Push = z.infer<typeof pushShape>;

/** `serving:<domain>`: the model that serves for as long as `push` is the last valid push. */
export const servingEntry = codec(
  z.object({ push: pushShape.nullable(), model: bytes, sampling: domainSettingsShape.shape.sampling }),
);

/** A source's rules, with the type of each column that they were made for. */
export const rulesObject = codec(z.object({ rules: bytes, types: z.array(z.string()) }));

/** `rules:<domain>:<hash>`: two rules objects under one key, so that a source costs one read. */
export const rulesEntry = codec(z.object({ learnt: bytes.nullable(), corrections: bytes.nullable() }));

/** A source's summary, deflated, and the small part of it that a fit needs of all sources at once. */
export const summaryObject = codec(z.object({ head: bytes, whole: bytes }));
