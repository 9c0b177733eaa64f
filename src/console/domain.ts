// The domain that is open, and what several views ask about it.
import { useQuery } from "@tanstack/preact-query";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Source } from "../api/domain.ts";
import type { Schema } from "../schema/columns.ts";
import { call, domainApi, domainsApi, queries, sourceApi } from "./api.ts";
import { href, type Params } from "./route.ts";

export const fetchStatus = (domain: string) => call(domainApi.$get({ param: { domain } }));

export type Status = Awaited<ReturnType<typeof fetchStatus>>;

export const DomainContext = createContext<{ status: Status; schema: Schema } | undefined>(undefined);

export function useDomain() {
  const { status, schema } = useContext(DomainContext)!;
  const domain = status.name;
  return {
    domain,
    status,
    schema,
    link: (view: string, params?: Params) => href(view, { domain, ...params }),
    /** Reads again whatever is shown of the domain. The keys of those queries start with its name. */
    refresh: () => queries.invalidateQueries({ queryKey: [domain] }),
  };
}

export const domainsQuery = {
  queryKey: ["/domains"],
  async queryFn() {
    const { domains, role } = await call(domainsApi.$get());
    return { names: domains.map(({ name }) => name), role };
  },
};

/** The service decides what a token may do. This only spares a reviewer the buttons that it would refuse. */
export const useIsAdmin = () => useQuery(domainsQuery).data?.role === "admin";

export const sourcesQuery = (domain: string) => ({
  queryKey: [domain, "sources"],
  async queryFn() {
    const sources: Source[] = [];
    let cursor: string | undefined;
    do {
      const page = await call(domainApi.sources.$get({ param: { domain }, query: { cursor, limit: "1000" } }));
      sources.push(...page.sources);
      cursor = page.cursor ?? undefined;
    } while (cursor);
    return sources;
  },
});

export const fetchTemplates = (domain: string, source: string) =>
  call(sourceApi.templates.$get({ param: { domain, source } }));

export function useTemplates(source: string) {
  const { domain } = useDomain();
  return useQuery({ queryKey: [domain, "templates", source], queryFn: () => fetchTemplates(domain, source) });
}
