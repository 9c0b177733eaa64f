import { hostOf } from "../document/read.ts";
import type { Document } from "../document/tree.ts";
import type { Model } from "../model/model.ts";
import type { InputDocument } from "../schema/input.ts";

/** The name of a document's source: the one given, else its URL's host, else what the document says of itself. */
export function sourceOf(input: InputDocument, document: Document | undefined, model?: Model): string | null {
  const name = input.source || hostOf(input.url) || document?.host;
  if (!name || !model) return name ?? null;
  if (model.sources.some((source) => source.name === name)) return name;
  const host = name.toLowerCase().replace(/^www\./, "");
  const aliased = Object.entries(model.settings.aliases).find(([, aliases]) =>
    aliases.some((alias) => answersTo(alias.toLowerCase(), host)),
  );
  return (
    aliased?.[0] ??
    model.sources.find((source) => source.name.toLowerCase() === host || source.hosts.includes(host))?.name ??
    name
  );
}

function answersTo(alias: string, host: string): boolean {
  return alias.startsWith("*.")
    ? host === alias.slice(2) || host.endsWith(alias.slice(1))
    : alias.replace(/^www\./, "") === host;
}
