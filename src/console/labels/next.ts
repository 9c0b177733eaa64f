import { call, domainApi, queries } from "../api.ts";
import type { Address } from "../document/stored.ts";
import { sourcesQuery } from "../domain.ts";

/** A label on another source teaches the model more than a further one on the same. */
export const ENOUGH_LABELS = 3;

/** The document that is best labelled next: of the present source until it has enough, then of one that has not. */
export async function nextToLabel(domain: string, present?: string): Promise<Address | undefined> {
  const sources = await queries.fetchQuery({ ...sourcesQuery(domain), staleTime: 0 });
  const wanting = sources.filter(({ labels, documents }) => labels < Math.min(ENOUGH_LABELS, documents));
  const source = (wanting.find(({ name }) => name === present) ?? wanting[0])?.name;
  return source === undefined ? undefined : firstUnlabelled(domain, source);
}

export async function firstUnlabelled(domain: string, source?: string): Promise<Address | undefined> {
  const query = { source, labelled: "false", limit: "1" };
  const [first] = (await call(domainApi.documents.$get({ param: { domain }, query }))).documents;
  return first && { source: first.source, id: first.id };
}
