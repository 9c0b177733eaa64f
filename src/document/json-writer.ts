import { LIMITS } from "../schema/limits.ts";
import { isObject } from "../util/collections.ts";
import type { TreeBuilder } from "./builder.ts";
import { readHtml } from "./html.ts";
import { type Details, Flag } from "./tree.ts";

const MAX_DEPTH = 64;

/** Writes JSON into the tree, each key as an element, until a number of values is reached. */
export class JsonWriter {
  /** Set once a value was left out: for now, or for good, since it lay past a limit. */
  hasPutOff = false;
  hasLost = false;
  private readonly builder: TreeBuilder;
  valuesLeft = Infinity;

  constructor(builder: TreeBuilder) {
    this.builder = builder;
  }

  write(key: string, value: unknown, depth = 0, details?: Details): void {
    if (value == null) return;
    this.hasPutOff ||= this.valuesLeft <= 0;
    if (this.hasPutOff) return;
    // Markup in a text makes a node of every few characters at most.
    const needed = MAX_DEPTH + (typeof value === "string" && /[<&\n]/.test(value) ? value.length : 0);
    if (depth > MAX_DEPTH || this.builder.nodes.length + Math.min(needed, LIMITS.nodes / 4) >= LIMITS.nodes)
      this.hasLost = true;
    else if (Array.isArray(value)) {
      for (const item of value) {
        // An array in an array is a row.
        if (Array.isArray(item)) this.builder.block("row", 0, () => this.write(key, item, depth + 1));
        else this.write(key, item, depth + 1);
      }
    } else if (isObject(value) && value["@graph"]) this.write(key, value["@graph"], depth + 1);
    else this.writeElement(key, value, depth, details);
  }

  private writeElement(key: string, value: unknown, depth: number, details: Details | undefined): void {
    const type = isObject(value) ? [value["@type"]].flat().find((name) => typeof name === "string") : undefined;
    // Keys that hold an id would make each page's paths its own.
    const tag = key === "item" && type ? type : /\d{3}|^.{41}/.test(key) ? "item" : key.replace(/[^\w:.@-]/g, "_");
    this.builder.block(tag, typeof value === "boolean" ? Flag.alternative : 0, (node) => {
      node.name = tag;
      node.classes = type ?? "";
      node.details = details;
      if (isObject(value)) this.writeMembers(value, depth + 1);
      else if (typeof value === "boolean") this.builder.write(String(value));
      else if (details?.rel) node.link = String(value);
      else node.link = this.writeText(String(value));
      // A flag costs a third of a value, or state that is all flags would never end.
      if (!isObject(value)) this.valuesLeft -= typeof value === "boolean" ? 1 / 3 : 1;
    });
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
