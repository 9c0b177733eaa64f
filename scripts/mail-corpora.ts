import type { Corpus } from "../src/schema/corpus.ts";
import { generatedCorpus } from "../test/support/inbox/index.ts";

/**
 * Adds the corpora of generated mail. Real flights join the generated ones under their schema: a column that their labels
 * leave out counts as unknown.
 */
export function withGeneratedMail(corpora: Corpus[]): Corpus[] {
  const isFlights = ({ name }: Corpus) => name.startsWith("flights");
  const flights = generatedCorpus("flights-generated");
  const real = new Map(
    corpora.filter(isFlights).flatMap(({ sources }) => sources.map((source) => [source.name, source])),
  );
  return [
    ...corpora.filter((corpus) => !isFlights(corpus)),
    { ...flights, name: "flights", sources: [...real.values(), ...flights.sources] },
    generatedCorpus("shipments"),
    generatedCorpus("receipts"),
  ];
}
