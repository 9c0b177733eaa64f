import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { dequal } from "dequal/lite";
import type { Located, Mark } from "../../api/review.ts";
import { own } from "../../util/collections.ts";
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

/** Where the engine finds a label's values, which it does not find, and which rows follow them. */
export function useLocated(address: Address, fields: Record<string, unknown>, places?: Mark[]) {
  const { domain } = useDomain();
  const { data, error, refetch } = useQuery({
    queryKey: [domain, "locate", address, fields, places],
    async queryFn({ signal }) {
      // While somebody types, each letter calls off the last one's request.
      await new Promise((resolve) => setTimeout(resolve, 120));
      signal.throwIfAborted();
      const found = await call(documentApi.locate.$post({ param: { domain, ...address }, json: { fields, places } }));
      return { ...found, id: address.id, fields };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const found = data?.id === address.id ? data : undefined;
  const { marks, problems, further }: Located = found ?? { marks: [], problems: [], further: {} };
  /** Whether the answer is about the field as it is now. */
  const isChecked = (name: string) => found !== undefined && dequal(own(found.fields, name), own(fields, name));
  return { marks, problems, further, isChecked, error, refetch };
}
