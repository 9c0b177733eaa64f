// Labels that pages give for free: the properties of their JSON-LD, and the values that stand after a label of theirs.
// They show the general model many more kinds of column than the corpora have.

import { readDocument } from "../document/read.ts";
import type { Document } from "../document/tree.ts";
import { Flag, textOf } from "../document/tree.ts";
import { memberOf, ownershipOf, propertyOf } from "../model/features/entities.ts";
import { conceptOf } from "../model/meaning/meaning.ts";
import type { Schema } from "../schema/columns.ts";
import type { CorpusSource } from "../schema/corpus.ts";
import { parseSchema } from "../schema/parse.ts";
import { lineAround } from "../template/mentions.ts";
import { repetitionsOf } from "../template/repetition.ts";
import { surroundingsOf } from "../template/surroundings.ts";
import { groupBy, topBy } from "../util/collections.ts";
import { hashText, seededRandom } from "../util/hash.ts";
import { findMentions } from "../values/index.ts";
import { inputOf } from "./probe.ts";

const MAX = { pages: 4, stated: 5, labelled: 4, text: 120 };
const LABEL = /^\p{L}[\p{L} .'-]{2,24}$/u;
const COUNT = /^(\d{1,3}) (\p{L}{4,14})$/u;
/** What a page seldom shows as its JSON-LD has it. */
const UNSHOWN =
  /url|id$|^(?:text|articleBody|position|width|height|sameAs|mainEntityOfPage|inLanguage|wordCount|logo)$|rating$|currency/i;

type Free = [name: string, value: string | string[]];

/** The properties of the page's own entity. */
function statedIn(document: Document): Free[] {
  const ownership = ownershipOf(document);
  const values = document.nodes.filter(
    (node) =>
      ownership[node.index] === 1 &&
      memberOf(node) === node &&
      (node.link || node.children.some((child) => memberOf(child) === node)),
  );
  return [...groupBy(values, propertyOf)].flatMap(([name, nodes]): Free[] => {
    const texts = [
      ...new Set(
        nodes.filter(({ link }) => !link === !nodes[0]!.link).map((node) => node.link || textOf(document, node)),
      ),
    ];
    const isImage = name === "image" && nodes[0]!.link;
    if (UNSHOWN.test(name) || (nodes[0]!.link && !isImage) || nodes[0]!.depth > 6) return [];
    return [[name, isImage || texts.length === 1 ? texts[0]! : texts]];
  });
}

/** "Weight: 3 kg", and "3 bedrooms". */
function labelledIn(document: Document): Free[] {
  const around = surroundingsOf(document);
  return document.leaves.slice(0, document.body.endLeaf).flatMap((leaf): Free[] => {
    if (leaf.flags & (Flag.chrome | Flag.hidden) || repetitionsOf(document)[leaf.index]) return [];
    const [text, label] = [textOf(document, leaf), around.label(leaf)];
    const [, count, unit] = COUNT.exec(text) ?? [];
    if (count) return [[unit!, count]];
    const [name = "", value = ""] = label ? [textOf(document, label).replace(/\s*:$/, ""), text] : text.split(/: (.*)/);
    const isWhole = lineAround(document, leaf.start).end === leaf.end;
    return LABEL.test(name) && isWhole && /^[\p{L}\p{N}\p{Sc}][^:]*$/u.test(value) && value.length <= MAX.text
      ? [[name, value]]
      : [];
  });
}

function definitionOf(value: Free[1], isProse: boolean): object {
  if (Array.isArray(value)) return { type: "array", items: { type: "string" } };
  if (/^https?:/.test(value)) return { type: "string", format: "uri" };
  if (/^\d{1,6}(?:\.\d+)?$/.test(value)) return { type: "number" };
  const covers = (type: string) =>
    findMentions(type, value, {}).some(
      ({ start, end, strength }) => strength > 0.9 && end - start >= 0.9 * value.length,
    );
  if (covers("date")) return { type: "string", format: "date" };
  if (covers("money")) return { type: "number", format: "money" };
  return isProse && value.length > 2 * MAX.text
    ? { type: "string", contentMediaType: "text/plain" }
    : { type: "string" };
}

/** The names that have one value only. */
function unambiguous(free: Free[]): Map<string, Free[1]> {
  const alone = [...groupBy(free, ([name]) => name).values()].filter((all) =>
    all.every(([, value]) => value === all[0]![1]),
  );
  return new Map(alone.map((all) => all[0]!));
}

/** A source's first pages, labelled for columns that `known` lacks. A name from `absent` may join them, as `null`. */
export async function freelyLabelled(
  source: CorpusSource,
  known: Schema,
  absent: string[],
): Promise<{ schema: Schema; source: CorpusSource } | undefined> {
  const pages = source.documents.slice(0, MAX.pages);
  const documents = await Promise.all(pages.map(async (page) => readDocument(await inputOf(source.name, page))));
  if (documents[0]?.kind !== "page") return undefined;
  const [stated, labelled] = [statedIn, labelledIn].map((find) =>
    documents.map((document) => unambiguous(find(document))),
  );
  const random = seededRandom(hashText(source.name));
  const taken = new Set(known.columns.map(conceptOf));
  const pick = (found: Map<string, Free[1]>[], count: number) => {
    const isNew = (name: string) => {
      const concept = conceptOf({ key: name, name, path: [name], hints: name, shape: "one", type: "string" });
      if (!found.every((each) => each.has(name)) || (concept && taken.has(concept))) return false;
      return taken.add(concept);
    };
    return topBy([...found[0]!.keys()], random)
      .filter(isNew)
      .slice(0, count);
  };
  const names = [...pick(stated!, MAX.stated), ...pick(labelled!, MAX.labelled)];
  if (!names.length) return undefined;
  const labelOf = (name: string, at: number) => stated![at]!.get(name) ?? labelled![at]!.get(name) ?? null;
  const isUnsaid = (name: string) =>
    documents.every(({ markup }) => !markup!.toLowerCase().includes(name.toLowerCase().slice(0, 5)));
  names.push(...absent.filter(isUnsaid).slice(0, Math.round(random())));
  // An article's description is its first lines again, and no text of its own.
  const isArticle = documents[0].nodes.some(
    ({ classes, flags }) => flags & Flag.embedded && /Article|BlogPosting/.test(classes),
  );
  const properties = names.map((name) => [name, definitionOf(labelOf(name, 0) ?? "", !isArticle && random() < 0.5)]);
  const fieldsAt = (at: number) => Object.fromEntries(names.map((name) => [name, labelOf(name, at)]));
  return {
    schema: parseSchema({ type: "object", properties: Object.fromEntries(properties) }),
    source: {
      ...source,
      documents: pages.map((page, at) => ({ ...page, label: { url: page.label?.url, fields: fieldsAt(at) } })),
    },
  };
}
