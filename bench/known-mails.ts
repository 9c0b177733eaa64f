// Mails of known clusters, beside the MIME parser alone.
import { readBothWays, sampleOf } from "./both-ways.ts";
import { hasKnown, isMail, prepared } from "./corpora.ts";
import { exactly, headline, printTable, say } from "./report.ts";
import { byCorpus, count, each, total } from "./totals.ts";

export async function knownMails({ arena, corpora, rounds }) {
  const entries = [];
  for (const found of corpora) {
    if (!hasKnown(found, isMail)) continue;
    const corpus = await prepared(found);
    const documents = sampleOf(await readBothWays(arena, corpus, isMail));
    if (documents.length) entries.push({ corpus, model: corpus.model, documents, contestants: ["gleaner", "mime"] });
  }
  if (entries.length === 0) return [];
  say("Timing known mails");
  const raced = await arena.race(entries, rounds);
  printTable(
    "Known mails, ms each",
    byCorpus(raced, (own) => ({ Gleaner: each(own, "gleaner"), "postal-mime": each(own, "mime") })),
  );
  const ratio = total(raced, "gleaner") / total(raced, "mime");
  const work = `A mail of a known cluster (${count(raced)} mails)`;
  return [headline(work, `${exactly(ratio)} postal-mime's time`)];
}
