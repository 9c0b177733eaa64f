import { call, queries, sourceApi } from "../api.ts";
import { useDomain } from "../domain.ts";
import { go } from "../route.ts";
import { Confirm } from "./confirm.tsx";
import { toast } from "./toasts.tsx";

export function DeleteSource({ source }: { source: string }) {
  const { domain, link, refresh } = useDomain();
  async function remove() {
    await call(sourceApi.$delete({ param: { domain, source } }));
    go(link("documents"));
    queries.removeQueries({ queryKey: [domain, "templates", source] });
    toast(`Deleted ${source}.`);
    await refresh();
  }
  return (
    <Confirm label="Delete the source" question={`Delete ${source}?`} act={remove}>
      Its documents, labels, samples, rules and corrections go with it, for good.
    </Confirm>
  );
}
