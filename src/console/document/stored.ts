import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { call, documentApi } from "../api.ts";
import { useDomain } from "../domain.ts";

export type Address = { source: string; id: string };

export function usePreview(address: Address) {
  const { domain } = useDomain();
  return useQuery({
    queryKey: [domain, "preview", address],
    queryFn: () => call(documentApi.preview.$get({ param: { domain, ...address } })),
    gcTime: 0,
  });
}

/** Where the engine finds a label's values, and which it does not find. */
export function useLocated(address: Address, fields: Record<string, unknown>) {
  const { domain } = useDomain();
  const { data } = useQuery({
    queryKey: [domain, "locate", address, fields],
    async queryFn({ signal }) {
      // While somebody types, each letter calls off the last one's request.
      await new Promise((resolve) => setTimeout(resolve, 120));
      signal.throwIfAborted();
      const found = await call(documentApi.locate.$post({ param: { domain, ...address }, json: { fields } }));
      return { ...found, id: address.id };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return data?.id === address.id ? data : { marks: [], problems: [] };
}
