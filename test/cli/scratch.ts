import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { writeFiles } from "../support/corpus-files.ts";

/** Gives a test file a maker of temporary folders with given files. They are removed when the file is done. */
export function scratchFolders() {
  const root = mkdtempSync(join(tmpdir(), "gleaner-"));
  afterAll(() => rmSync(root, { recursive: true }));
  return (files: Record<string, string | Uint8Array> = {}) => writeFiles(mkdtempSync(join(root, "t")), files);
}
