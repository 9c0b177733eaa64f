import type { InputDocument } from "../schema/input.ts";
import type { GleanerError } from "../util/errors.ts";

export type ReadDocument = InputDocument & { id: string };

/** A document, or why it could not be had. */
export type Input = ReadDocument | { id: string; error: GleanerError };
