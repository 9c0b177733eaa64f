import { hash } from "node:crypto";
import type { InputDocument } from "../../schema/input.ts";
import type { Content } from "./corpus.ts";

/** A document as it is stored. MD5 is what R2 gives as an ETag, so uploads compare with objects that others put there. */
export function storedForm({ body, contentType }: InputDocument): { data: Uint8Array; content: Content } {
  const decoded = typeof body === "string";
  const data = decoded ? new TextEncoder().encode(body) : body;
  return {
    data,
    content: { hash: hash("md5", data), bytes: data.length, contentType: contentType?.slice(0, 200) ?? null, decoded },
  };
}
