import { readFileSync } from "node:fs";
import { extract, train } from "../../src/index.ts";
import { corpusOf, type Sample } from "./writing.ts";

export const projectFile = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url));

/** Makes a costly value when the first test asks for it, and shares it with the rest. */
export function shared<T>(make: () => T): () => T {
  let made: T;
  return () => {
    made ??= make();
    return made;
  };
}

export const STRING = { type: "string" };
export const formatted = (format: string) => ({ type: "string", format });
export const objectOf = (properties) => ({ type: "object", properties });
export const arrayOf = (items) => ({ type: "array", items });
export const rowsOf = (cells) => arrayOf(objectOf(cells));
export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

export const SHOP = "shop.example";

/** A page of a small site. With `fields` it is labelled. */
export function page(main: string, fields?, id = "page.html"): Sample {
  const body = `<html lang="en"><head><title>Corner Shop</title></head><body>
<nav><a href="/">Home</a> <a href="/help">Help</a></nav><main>${main}</main><footer>Open every day</footer></body></html>`;
  return { id, source: SHOP, contentType: "text/html", body, label: fields && { fields } };
}

export function mail(html: string, fields?, { sent = "10 Mar 2026", to = "someone@example.com" } = {}): Sample {
  const body = `From: Post <post@${SHOP}>\nTo: ${to}\nSubject: Your trip\nDate: ${sent} 09:30:00 +0100
Content-Type: text/html; charset=utf-8\n\n<html lang="en"><body>${html}</body></html>\n`;
  return { id: "mail.eml", source: SHOP, contentType: "message/rfc822", body, label: fields && { fields } };
}

export function learn(schema, samples: Sample[], settings?) {
  const numbered = samples.map((sample, index) => ({ ...sample, id: `${index + 1}-${sample.id}` }));
  return train({ ...corpusOf("test", schema, numbered), settings });
}

export const modelOf = async (...example: Parameters<typeof learn>) => (await learn(...example)).model;
export const readOne = async (model, document, options?) => (await extract(await model, [document], options))[0];
export const recordOf = async (model, document) => (await readOne(model, document)).record;
export const edited = (sample: Sample, edit: (body: string) => string) => ({ ...sample, body: edit(sample.body) });
export const fieldsOf = (sample: Sample) => sample.label.fields;
