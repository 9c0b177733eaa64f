import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readInputs } from "../../src/cli/inputs.ts";
import { LIMITS } from "../../src/schema/limits.ts";
import { scratchFolders } from "./scratch.ts";

const scratch = scratchFolders();
async function read(folder: string, ...names: string[]) {
  const inputs = await Array.fromAsync(readInputs(names.map((name) => join(folder, name))));
  return inputs.map((input) => [
    input.id.slice(folder.length + 1),
    "body" in input ? String(input.body) : input.error.code,
  ]);
}

const envelope = "From a@example.com Mon Dec 14 09:00:00 2026\n";
const MBOX = `${envelope}Subject: A\n\n>From Berlin\n\n${envelope}Subject: B\n\nTo Riga\n`;

test("a folder is read in natural order, without other files and without looping", async () => {
  const folder = await scratch({ "10.html": "c", "2.HTM": "b", "labels.jsonl": "{}", "logo.png": "", "z/1.eml": "d" });
  await symlink(folder, join(folder, "z/loop"));
  expect(await read(folder, ".")).toEqual([
    ["2.HTM", "b"],
    ["10.html", "c"],
    ["z/1.eml", "d"],
  ]);
});

test.each([
  ["in.mbox", MBOX],
  ["in.mbox.gz", gzipSync(MBOX)],
  ["Inbox", MBOX.replaceAll("\n", "\r\n")],
  ["blank-line.mbox", `\n${MBOX}`],
])("%s gives a document for each mail", async (name, content) => {
  expect(await read(await scratch({ [name]: content }), name)).toEqual([
    [`${name}#1`, "Subject: A\n\nFrom Berlin"],
    [`${name}#2`, "Subject: B\n\nTo Riga"],
  ]);
});

test("what cannot be read is an error in its place", async () => {
  const cut = (text: string) => gzipSync(text).subarray(0, -12);
  const folder = await scratch({
    "a.html.gz": cut("<p>Some text"),
    "b.mbox.gz": cut(envelope + "A: b\n".repeat(9999)),
    "c/logo.png": "",
    "d.html": "d",
    "e.mbox": "<p>",
  });
  expect(await read(folder, "gone.html", "a.html.gz", "b.mbox.gz", "c", "d.html", "e.mbox")).toEqual([
    ["gone.html", "unreadable_file"],
    ["a.html.gz", "unreadable_file"],
    ["b.mbox.gz", "unreadable_file"],
    ["c", "no_documents"],
    ["d.html", "d"],
    ["e.mbox", "no_documents"],
  ]);
});

test("a gzip file is unpacked no further than the size limit", async () => {
  const folder = await scratch({ "big.html.gz": gzipSync(Buffer.alloc(3 * LIMITS.documentBytes, "a")) });
  expect(await read(folder, "big.html.gz")).toEqual([["big.html.gz", "document_too_large"]]);
});
