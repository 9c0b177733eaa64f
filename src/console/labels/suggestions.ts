import { useQuery } from "@tanstack/preact-query";
import type { Property } from "../../schema/columns.ts";
import { own } from "../../util/collections.ts";
import { call, documentApi } from "../api.ts";
import type { Address } from "../document/stored.ts";
import { useDomain } from "../domain.ts";
import { choicesOf, isWholeChoice } from "./picking.ts";

/** A guess below this is accepted only by itself, and not with the rest. */
const LIKELY = 0.5;
const NUMBER_KEYS = 9;

/** A suggestion, or without a score one of a choice's other options. */
export interface Offer {
  label: unknown;
  score: number | null;
}

export function useSuggestions(address: Address) {
  const { domain } = useDomain();
  const query = useQuery({
    queryKey: [domain, "suggestions", address],
    queryFn: () => call(documentApi.suggestions.$get({ param: { domain, ...address } })),
    gcTime: 0,
  });
  const foundFor = ({ name }: Property) => own(query.data?.suggestions, name) ?? [];
  return {
    query,
    bestFor: (property: Property) => foundFor(property).at(0),
    isLikely: (property: Property) => (foundFor(property)[0]?.score ?? 0) >= LIKELY,
    offersFor(property: Property): Offer[] {
      const found = foundFor(property);
      const choices = isWholeChoice(property) ? choicesOf(property.columns[0]!)! : [];
      const rest = choices.filter((choice) => choice !== found[0]?.label).map((label) => ({ label, score: null }));
      return [...found, ...rest].slice(0, NUMBER_KEYS);
    },
  };
}
