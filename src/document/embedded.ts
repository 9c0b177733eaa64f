import { isObject } from "../util/collections.ts";
import type { TreeBuilder } from "./builder.ts";
import { type Head, readHtml } from "./html.ts";
import { Flag } from "./tree.ts";

const MAX_DEPTH = 12;
const MAX_VALUES = { linked: 1500, state: 400 };
const MAX_SCRIPT_LENGTH = 1_000_000;
const ASSIGNMENT = /^\s*(?:window\.|self\.|var |let |const )[\w$.]{1,60}\s*=\s*(?=\{\s*")/;

/** Adds `<meta>`, microdata, JSON-LD and state blobs to the tree, where they compete as ordinary fields. */
export function readEmbedded(head: Head, builder: TreeBuilder): void {
  for (const { name, content, offset } of head.metas.slice(0, MAX_VALUES.state)) {
    builder.offset = offset;
    builder.block("meta", Flag.embedded, () => new JsonWriter(builder, 1).write(name, content, 0));
  }
  const writers = {
    linked: new JsonWriter(builder, MAX_VALUES.linked),
    state: new JsonWriter(builder, MAX_VALUES.state),
  };
  for (const { type, text, offset } of head.scripts) {
    const kind = /ld\+json/i.test(type) ? "linked" : /json/i.test(type) || ASSIGNMENT.test(text) ? "state" : undefined;
    if (!kind || text.length > MAX_SCRIPT_LENGTH) continue;
    const data = parseLoosely(text);
    builder.offset = offset;
    builder.block(kind === "linked" ? "json-ld" : "json", Flag.embedded, () => writers[kind].write("item", data, 0));
  }
}

/** Sites wrap their JSON in comments, CDATA or an assignment, and leave raw line breaks in its strings. */
function parseLoosely(script: string): unknown {
  const bare = script.replace(/<!\[CDATA\[|\]\]>/g, "");
  const json = bare.slice(bare.search(/[[{]/), Math.max(bare.lastIndexOf("}"), bare.lastIndexOf("]")) + 1);
  try {
    return JSON.parse(json.replace(/[\n\r\t]/g, " "));
  } catch {
    return undefined;
  }
}

class JsonWriter {
  private readonly builder: TreeBuilder;
  private valuesLeft: number;

  constructor(builder: TreeBuilder, maxValues: number) {
    this.builder = builder;
    this.valuesLeft = maxValues;
  }

  write(key: string, value: unknown, depth: number): void {
    if (this.valuesLeft <= 0 || depth > MAX_DEPTH || value == null || typeof value === "boolean") return;
    if (Array.isArray(value)) {
      for (const item of value) this.write(key, item, depth + 1);
    } else if (isObject(value) && value["@graph"]) {
      this.write(key, value["@graph"], depth + 1);
    } else {
      const type = isObject(value) ? [value["@type"]].flat().find((name) => typeof name === "string") : undefined;
      // Keys that hold an id would make each page's paths its own.
      const tag = key === "item" && type ? type : /\d{3}|^.{41}/.test(key) ? "item" : key.replace(/[^\w:.@-]/g, "_");
      this.builder.block(tag, 0, (node) => {
        node.name = tag;
        node.classes = type ?? "";
        if (isObject(value)) this.writeMembers(value, depth + 1);
        else node.link = this.writeText(String(value));
      });
    }
  }

  private writeMembers(members: Record<string, unknown>, depth: number): void {
    for (const [key, value] of Object.entries(members)) {
      // Publishing tools fill in a missing name with the start of the text.
      const isEcho = key === "name" && typeof value === "string" && String(members.text).startsWith(value.slice(0, 30));
      if (!isEcho && !key.startsWith("@") && !key.startsWith("__")) this.write(key, value, depth);
    }
  }

  /** Writes a value as text, or returns it if it is a link. */
  private writeText(text: string): string {
    this.valuesLeft--;
    if (/^https?:\/\/\S+$/.test(text)) return text;
    if (/<\/?[a-z]|&#?\w+;/i.test(text)) readHtml(unescapeTwice(text), this.builder);
    else if (!text.trim().includes("\n")) this.builder.write(text);
    else for (const line of text.split("\n")) this.builder.block("p", 0, () => this.builder.write(line));
    return "";
  }
}

/** Markup in JSON-LD is often escaped once more than it should be. */
function unescapeTwice(text: string): string {
  return text.replace(/&amp;(?=#?\w+;)/g, "&").replace(/&lt;(\/?[a-z][^&<>]{0,80})&gt;/g, "<$1>");
}
