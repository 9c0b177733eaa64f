// Runs inside workerd. It keeps heats, which are documents with a model, and has a contestant read one on request.
import { parseHTML } from "linkedom";
import { unpack } from "msgpackr";
import PostalMime from "postal-mime";
import { decodeModel, extract } from "../src/index.ts";
import { entry, memoize } from "../src/util/collections.ts";
import { textOf, withCheerio, withDefuddle, withHtmlRewriter, withLinkedom, withReadability } from "./rivals.ts";

const models = new Map();
const heats = [];

const withoutRules = memoize((model) => ({ ...model, sources: [] }));

const oneByOne =
  (read) =>
  async ({ documents, model }) => {
    const results = [];
    for (const document of documents) results.push(await read(document, model));
    return results;
  };

function rival(prepare) {
  const readers = new WeakMap();
  return oneByOne(({ selectors, body }) => entry(readers, selectors, () => prepare(selectors))(body));
}

const CONTESTANTS = {
  gleaner: oneByOne(async (document, model) => (await extract(model, [document]))[0]),
  whole: oneByOne(async (document, model) => (await extract(model, [document], { whole: true }))[0]),
  alone: oneByOne(async (document, model) => (await extract(withoutRules(model), [document]))[0]),
  aligned: ({ documents, model }) => extract(withoutRules(model), documents),
  rewriter: rival(withHtmlRewriter),
  cheerio: rival(withCheerio),
  linkedom: rival(withLinkedom),
  readability: oneByOne(withReadability),
  defuddle: oneByOne(withDefuddle),
  parse: oneByOne(({ body }) => void parseHTML(textOf(body))),
  mime: oneByOne(async ({ body }) => void (await PostalMime.parse(body))),
};

function heatOf({ model, documents }) {
  const decoded = decodeModel(model);
  const selectors = new Map();
  const own = documents.map((document) => ({
    ...document,
    body: new Uint8Array(document.body),
    selectors: entry(selectors, document.source, () => document.selectors),
  }));
  return { model: entry(models, decoded.id, () => decoded), documents: own };
}

const CALLS = {
  add: (given) => heats.push(heatOf(given)) - 1,
  read: (given) => CONTESTANTS[given.contestant](heatOf(given)),
  async repeat({ heat, contestant, times }) {
    for (let time = 0; time < times; time++) await CONTESTANTS[contestant](heats[heat]);
    return times;
  },
};

export default {
  async fetch(request) {
    const { call, ...given } = unpack(await request.bytes());
    return Response.json(await CALLS[call](given));
  },
};
