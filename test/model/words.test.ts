// The hand-written loops and tables must give what the plain patterns and Maps would.
import fc from "fast-check";
import { expect, test } from "vitest";
import { bagOf, countOf, idOf, idOfHash, joinBags } from "../../src/model/features/bag.ts";
import { NumberMap } from "../../src/model/features/number-map.ts";
import { addTokens, addTrigrams, stemsOf, tokenTypeOf, wordHashesOf } from "../../src/model/features/words.ts";
import { memoize, tally } from "../../src/util/collections.ts";
import { hashText } from "../../src/util/hash.ts";
import { squeeze } from "../../src/util/squeeze.ts";
import { wordsOf } from "../../src/values/words.ts";

const texts = fc.string({ unit: fc.constantFrom(..."aabsSBÉéßñЖж東京𠮷😀e\u0301019²  \n.,-_'’$€"), maxLength: 30 });
const hashes = fc.array(fc.oneof(fc.nat(20), fc.nat(2 ** 30 - 1)), { maxLength: 200, size: "max" });
const holds = (values, check) => fc.assert(fc.property(values, check), { seed: 7, numRuns: 300 });
const hashed = (words) => words.map((word) => hashText(word));

function added(add, ...rest) {
  const into = [];
  add(into, ...rest);
  return into;
}

test("words are the runs of letters and numbers, in lower case", () => {
  holds(texts, (text) => {
    expect(wordHashesOf(text)).toEqual(hashed(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []));
  });
});

test("tokens are what lies between spaces", () => {
  holds(texts, (text) => {
    expect(added(addTokens, text)).toEqual(hashed(text.toLowerCase().split(/\s+/)));
  });
});

test("the trigrams of a label are those of its letters alone", () => {
  holds(texts, (text) => {
    expect(added(addTrigrams, text, true)).toEqual(added(addTrigrams, text.replace(/\P{L}+/gu, " ").trim()));
  });
});

test("an annotator's words may hold one apostrophe", () => {
  holds(texts, (text) => {
    expect(wordsOf(text).map((word) => word.text)).toEqual(text.match(/[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]+)?/gu) ?? []);
  });
});

test("squeezing gives the same with and without a sign that takes the slow way", () => {
  holds(texts, (text) => {
    expect(squeeze(text)).toBe(squeeze(`${text}→`));
  });
});

test.each([
  ["bedRooms", "bed room"],
  ["HTMLPage", "html page"],
  ["Descrição", "descr"],
  ["ISBN-13: 12 345", "isbn 13"],
  ["a bus", "bus"],
  ["東京都庁", "東京 都庁"],
])("the stems of %s are %s", (text, stems) => {
  expect(stemsOf(text)).toEqual(hashed(stems.split(" ")));
});

test.each([
  ["cook,", "lower case"],
  ["Ada's", "title case"],
  ["2024", "all digits"],
  ["NASA.", "all caps"],
  ["R$1.299", "amount"],
  ["12:30", "number"],
  ["A380", "code"],
  ["iPhone", "mixed case"],
  ["--", "marks"],
])("the token %s is of the type %s", (token, type) => {
  expect(added(addTokens, `${token} ${token}`, tokenTypeOf)).toEqual(hashed([type, type]));
});

test("a bag counts its hashes, whatever bags were made before, and also when it is joined from parts", () => {
  const bag = (some) => bagOf(some, (into, hash) => into.push(hash));
  holds(hashes, (all) => {
    expect(bag(all).map((entry) => [idOf(entry), countOf(entry)])).toEqual([...tally(all.map(idOfHash))]);
    expect(joinBags([bag(all.slice(0, 9)), bag(all.slice(9))])).toEqual(bag(all));
  });
});

test("a NumberMap counts as a Map does, while it grows", () => {
  holds(hashes, (keys) => {
    const counts = new NumberMap(0);
    for (const key of keys) counts.add(key);
    const expected = tally(keys);
    for (const key of [...keys, 21]) expect(counts.get(key)).toBe(expected.get(key) ?? 0);
  });
});

test("what is found to mean nothing is not worked out again", () => {
  let calls = 0;
  const [meaningOf, column] = [memoize(() => void calls++), {}];
  expect([meaningOf(column), meaningOf(column), calls]).toEqual([undefined, undefined, 1]);
});
