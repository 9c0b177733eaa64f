// Articles of new sites, beside the tools that find a page's main text.
import { decodeHTML } from "entities";
import { loadGeneral, loadModel } from "../src/cli/models.ts";
import { encodeModel, train } from "../src/index.ts";
import { mean, spread } from "../src/util/collections.ts";
import { wordF1 } from "../src/util/words.ts";
import { isPage, loadAll } from "./corpora.ts";
import { exactly, headline, printTable, say } from "./report.ts";
import { ARTICLE_RIVALS } from "./rivals.ts";
import { byCorpus, each, total } from "./totals.ts";

const SITES = { taught: 30, timed: 40 };
const INLINE_TAG = /<\/?(?:a|abbr|b|code|em|i|mark|small|span|strong|sub|sup|u)\b[^>]*>/gi;

const hasBody = (document) => isPage(document) && typeof document.label?.fields.body === "string";
const withoutTags = (html) => decodeHTML(html.replace(INLINE_TAG, "").replace(/<[^>]*>/g, " "));

/** The shipped model is timed. It may have learnt from these very sites, so the F1 is that of one that has not. */
export async function articles({ arena, corpora, rounds }) {
  const corpus = corpora.find(({ name }) => name === "articles");
  const sites = corpus?.sources.filter(({ documents }) => documents.some(hasBody)) ?? [];
  if (sites.length < 2) return [];
  const timed = spread(sites, Math.min(SITES.timed, sites.length >> 1));
  const others = sites.filter((site) => !timed.includes(site));
  say("Training on articles");
  const general = await loadGeneral({}, corpus.name);
  const { model } = await train({ ...corpus, sources: spread(others, SITES.taught) }, { general });
  const pages = await Promise.all(timed.map(({ name, documents }) => loadAll(name, [documents.find(hasBody)])));
  const documents = pages.flat();

  say("Timing articles");
  const names = { alone: "Gleaner", ...ARTICLE_RIVALS };
  const shipped = encodeModel(await loadModel("articles"));
  const heat = { corpus, model: shipped, documents, contestants: Object.keys(names) };
  const raced = await arena.race([heat], Math.min(rounds, 3));
  const rows = [];
  for (const [contestant, Tool] of Object.entries(names)) {
    const results = await arena.read({ model: encodeModel(model), documents }, contestant);
    const texts = results.map((result) => (contestant === "alone" ? (result.record.body ?? "") : withoutTags(result)));
    const f1 = mean([...texts.keys()], (at) => wordF1(texts[at], documents[at].label.fields.body));
    const [size] = byCorpus(raced, () => ({}));
    rows.push({ Tool, ...size, "ms each": each(raced, contestant), "F1 of the body": (100 * f1).toFixed(1) });
  }
  printTable("Articles of new sites", rows);
  return Object.entries(ARTICLE_RIVALS).map(([rival, name]) =>
    headline(
      `An article of a new site (${documents.length} pages)`,
      `${exactly(total(raced, rival) / total(raced, "alone"))} as fast as ${name}`,
    ),
  );
}
