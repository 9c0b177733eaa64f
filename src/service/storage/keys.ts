import { createHash } from "node:crypto";
import { tidyName } from "../../api/names.ts";

export const LABELS_FILE = "labels.jsonl";

/** For a document whose name has no ending, by what it is. */
export const ENDINGS = { html: "html", mail: "eml", text: "txt", pdf: "pdf" };

export function digest(data: Uint8Array | string): string {
  return createHash("sha256").update(data).digest("hex").slice(0, 32);
}

export const digestOf = (value: unknown) => digest(JSON.stringify(value));

/** Any name as one segment of a key or path. Spaces and accents stay, so that a synced folder gets the same keys. */
export function toSegment(name: string): string {
  const percent = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return name.replace(/[/\\]|[^ -~\P{ASCII}]|%(?=[0-7][0-9A-F])|^\.(?=\.?$)/gu, percent);
}

export function fromSegment(segment: string): string {
  return segment.replace(/%[0-7][0-9A-F]/g, decodeURIComponent);
}

/** A source that is named like a host answers to it in any case, with or without `www.`. */
export const asHost = (name: string) =>
  tidyName(name)
    .toLowerCase()
    .replace(/^www\./, "");

export const kvKeys = {
  /** The user's key. The Worker never writes it. */
  pushed: (domain: string) => `model:${domain}`,
  serving: (domain: string) => `serving:${domain}`,
  rulesIndex: (domain: string) => `roster:${domain}`,
  /** `name` is a source or one of its hosts. */
  rules: (domain: string, name: string) => `rules:${domain}:${digest(name)}`,
};

/** A prior that the user puts into the bucket takes the place of the shipped one. */
export const PRIOR_KEY = "prior.msgpack";

export const TOKENS_KEY = "tokens.json";

export const DOMAIN_MARKERS = "domains/";

export const addressKey = (address: string) => `addresses/${digest(address.toLowerCase())}`;

export type R2Keys = ReturnType<typeof r2Keys>;

/** Where a domain's objects are in R2. */
export function r2Keys(domain: string) {
  const corpus = `corpora/${domain}/`;
  const samples = `samples/${domain}/`;
  const learnt = `learnt/${domain}/`;
  const mail = `mail/${domain}/`;
  return {
    marker: DOMAIN_MARKERS + domain,
    corpus,
    prefixes: [corpus, samples, learnt, mail],
    model: (hash: string) => `${learnt}models/${hash}`,
    /** The value that an erasure is searching for. */
    erasing: (id: string) => `${learnt}erasing/${id}`,
    mail: (id: string) => `${mail}${id}.json`,
    kindOf(key: string): "documents" | "samples" | "mail" | "model" | "rules" | "other" {
      if (key.startsWith(corpus)) return "documents";
      if (!key.startsWith(learnt)) return key.startsWith(mail) ? "mail" : "samples";
      if (key.startsWith(`${learnt}models/`)) return "model";
      return key.startsWith(`${learnt}sources/`) && !key.endsWith("/summary") ? "rules" : "other";
    },
    source(name: string) {
      const documents = `${corpus}${toSegment(name)}/`;
      const sampled = `${samples}${digest(name)}/`;
      const derived = `${learnt}sources/${digest(name)}/`;
      return {
        prefixes: [documents, sampled, derived],
        derived,
        document: (id: string) => documents + toSegment(id),
        sample: (hash: string) => sampled + hash,
        summary: `${derived}summary`,
        /** The rules that the source's labels give, before anything is inferred. */
        studied: `${derived}studied`,
        rules: (hash: string) => `${derived}rules/${hash}`,
        corrections: (hash: string) => `${derived}corrections/${hash}`,
      };
    },
  };
}

/** The source and id of an object under the corpus prefix. An object outside a source's folder has none. */
export function parseCorpusKey(domain: string, key: string): { source: string; id: string } | undefined {
  const [source, ...path] = key.slice(r2Keys(domain).corpus.length).split("/");
  if (!source || !path.at(-1)) return undefined;
  return { source: fromSegment(source), id: path.map(fromSegment).join("/") };
}
