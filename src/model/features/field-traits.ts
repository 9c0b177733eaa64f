import { type Document, isLeaf, type Span } from "../../document/tree.ts";
import type { Field } from "../../template/fields.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { mean, sum } from "../../util/collections.ts";
import type { MentionType } from "../../values/types.ts";
import { measureItems } from "./list-traits.ts";
import type { FieldValue } from "./page-facts.ts";
import { scaled, TRAIT, TRAIT_SCALE, TRAITS } from "./traits.ts";
import { measureValue } from "./value-traits.ts";
import { wordHashesOf } from "./words.ts";

/** The traits from here on are of the field as a whole, and those before are means over its values. */
const OF_FIELD = TRAIT.documents;
const ACROSS_DOCUMENTS = [
  TRAIT.variety,
  TRAIT.varietyBefore,
  TRAIT.varietyAfter,
  TRAIT.varietyOfRest,
  TRAIT.constantWords,
  TRAIT.constantOpening,
  TRAIT.constantEnding,
  TRAIT.regularCut,
];
const measured = new Float64Array(TRAITS.length);
const totals = new Float64Array(OF_FIELD);
const ZEROS = TRAITS.map(() => 0);

/** A field's traits as whole numbers up to TRAIT_SCALE. `types` are the annotators that the schema uses. */
export function traitsOf(field: Field, documents: Document[], samples: FieldValue[], types: MentionType[]): number[] {
  totals.fill(0);
  for (const sample of samples) {
    measureValue(measured, sample, types);
    for (let at = 0; at < OF_FIELD; at++) totals[at]! += Math.min(1, measured[at]!);
  }
  measureField(measured, field, documents, samples);
  const traits = ZEROS.slice();
  for (let at = 0; at < traits.length; at++) {
    const share = at < OF_FIELD ? totals[at]! / samples.length : Math.min(1, measured[at]!);
    traits[at] = (TRAIT_SCALE * share + 0.5) | 0;
  }
  return traits;
}

function measureField(into: Float64Array, { spans, cut }: Field, documents: Document[], samples: FieldValue[]): void {
  const firsts: { document: Document; span: Span }[] = [];
  for (let at = 0; at < spans.length; at++)
    if (spans[at]!.length) firsts.push({ document: documents[at]!, span: spans[at]![0]! });
  into[TRAIT.documents] = scaled(documents.length - 1, 8);
  into[TRAIT.presence] = firsts.length / documents.length;
  into[TRAIT.items] = scaled(sum(spans, ({ length }) => length) / firsts.length - 1, 60);
  into[TRAIT.isElement] = Number(!isLeaf(samples[0]!.span.node));
  into[TRAIT.cut] = cut.kind !== "text" ? 1 : cut.split ? 0.75 : cut.before ? 0.5 : cut.after ? 0.25 : 0;

  into[TRAIT.lengthSpread] = into[TRAIT.repeatedItems] = 0;
  if (samples.length > 1) {
    const lengths = samples.map(({ span }) => Math.log1p(span.text.length));
    const usual = mean(lengths, (length) => length);
    into[TRAIT.lengthSpread] = mean(lengths, (length) => Math.abs(length - usual));
    into[TRAIT.repeatedItems] = 1 - new Set(samples.map(({ span }) => span.text)).size / samples.length;
  }

  measureItems(into, spans, documents);

  // What too few documents cannot tell stands at one half.
  for (const trait of ACROSS_DOCUMENTS) into[trait] = 0.5;
  if (firsts.length < 2) return;
  const variety = (of: (first: (typeof firsts)[number]) => unknown) =>
    (new Set(firsts.map(of)).size - 1) / (firsts.length - 1);
  const varietyBeside = (side: "before" | "after") =>
    variety(({ document, span }) => {
      const around = surroundingsOf(document);
      return around.phrase(around[side](span.node));
    });
  into[TRAIT.variety] = variety(({ span }) => span.text);
  into[TRAIT.varietyBefore] = varietyBeside("before");
  into[TRAIT.varietyAfter] = varietyBeside("after");
  into[TRAIT.varietyOfRest] = variety(
    ({ document: { text }, span }) => text.slice(span.node.start, span.start) + text.slice(span.end, span.node.end),
  );
  if (firsts.length < 3) return;
  const worded = firsts.slice(0, 8).map(({ span }) => wordHashesOf(span.text.slice(0, 120)));
  into[TRAIT.constantWords] = mean(worded[0]!, (word) => Number(worded.every((words) => words.includes(word))));
  into[TRAIT.constantOpening] = Number(worded.every((words) => words[0] === worded[0]![0]));
  into[TRAIT.constantEnding] = Number(worded.every((words) => words.at(-1) === worded[0]!.at(-1)));
  // A delimiter that only some pages have is part of the value, not of the template.
  into[TRAIT.regularCut] = Math.abs(2 * mean(firsts, ({ span }) => Number(span.node.end - span.end > 2)) - 1);
}
