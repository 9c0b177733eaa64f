// Work that is not saved yet outlasts a visit to another view, and ends with the session.
import { useState } from "preact/hooks";

const unsaved = new Map<string, unknown>();

export const hasUnsaved = () => unsaved.size > 0;

addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
addEventListener("sessionchange", () => unsaved.clear());

/** `get` is always current, even between two quick keys. Setting `undefined` discards the work. */
export function useUnsaved<T>(...address: string[]) {
  const key = JSON.stringify(address);
  const [, redraw] = useState<object>();
  return {
    get: () => unsaved.get(key) as T | undefined,
    set(work: T | undefined) {
      if (work === undefined) unsaved.delete(key);
      else unsaved.set(key, work);
      redraw({});
    },
  };
}
