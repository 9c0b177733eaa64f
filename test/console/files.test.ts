import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { documentsIn } from "../../src/console/files.ts";
import { isDocument, sourceOf } from "../../src/console/labels/folder.ts";

const mails = ["From: a@one.example\n\nGrüße\nFrom here on\n\n", "From: b@two.example\n\nFrom afar\n"];
const mbox = mails
  .map((mail) => `From x@y.example Tue Mar 10 09:30:00 2026\n${mail.replace("From afar", ">From afar")}`)
  .join("");

test.each([
  ["inbox.mbox", (text) => text, (mail) => mail],
  ["Inbox", (text) => text.replaceAll("\n", "\r\n"), (mail) => mail.replaceAll("\n", "\r\n")],
  ["marked.mbox", (text) => `\ufeff${text}`, (mail) => mail],
  ["inbox.mbox.gz", gzipSync, (mail) => mail],
])("%s gives its mails", async (name, saved, expected) => {
  const files = await documentsIn(new File([saved(mbox)], name));
  expect(await Promise.all(files.map((file) => file.text()))).toEqual(mails.map(expected));
  expect(files[1].name).toMatch(/-2\.eml$/);
});

test("a file that is only named mbox is refused", async () => {
  await expect(documentsIn(new File(["Hello"], "inbox.mbox"))).rejects.toThrow("is no mbox");
});

test("a folder's documents are its pages and mails, without the parts of saved pages", () => {
  const wanted = ["saved/shop/a.html", "saved/b.eml.gz", "saved/Inbox.mbox/mbox", "my_files/a.html"];
  const others = ["saved/a_files/frame.html", "saved/a-Dateien/ad.htm", "saved/schema.json", "saved/.cache/a.html"];
  expect([...wanted, ...others].filter(isDocument)).toEqual(wanted);
});

test.each([
  ["saved/shop/toys/a.html", "shop"],
  ["shop/a.html", "shop"],
  ["saved/Inbox/a.eml", undefined],
])("the source of %s is %s", (path, source) => {
  expect(sourceOf(path, path.split("/").at(-1))).toBe(source);
});
