import { useQuery } from "@tanstack/preact-query";
import { mean, sum } from "../../util/collections.ts";
import { call, domainApi } from "../api.ts";
import { useDomain } from "../domain.ts";
import { counted } from "../format.ts";
import { Card } from "../parts/layout.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { hueAt } from "../parts/values.tsx";
import { LinePlot } from "./plot.tsx";

const THRESHOLDS = [1, 2, 5, 10, 20, 50, 100, 500];

export function Coverage() {
  const { domain, status } = useDomain();
  const query = useQuery({
    // It reads documents, so it is asked again only when their number changes.
    queryKey: ["/coverage", domain, status.counts.documents, status.settings.minSamples],
    queryFn: () => call(domainApi.coverage.$get({ param: { domain } })),
    staleTime: Infinity,
  });
  const note = query.data?.sources.length
    ? `What lies in templates of at least Γ documents, estimated from ${counted(query.data.sources.length, "source")}. Γ is ${query.data.minSamples}.`
    : undefined;
  return (
    <Card title="Coverage against Γ" note={note}>
      <Loaded query={query} doing="Clustering documents…">
        {({ minSamples, sources }) => {
          const sizes = sources.flatMap(({ templates }) => templates);
          if (sizes.length === 0) return <Empty title="No documents yet" />;
          const thresholds = [...new Set([...THRESHOLDS, minSamples])].sort((a, b) => a - b);
          const shares: Record<string, (least: number) => number> = {
            documents: (least) => sum(sizes, (size) => (size >= least ? size : 0)) / sum(sizes, (size) => size),
            templates: (least) => mean(sizes, (size) => Number(size >= least)),
            sources: (least) => mean(sources, ({ templates }) => Number(templates.some((size) => size >= least))),
          };
          const series = Object.entries(shares).map(([name, share], at) => ({
            name,
            hue: hueAt(at),
            values: thresholds.map(share),
          }));
          return (
            <LinePlot
              label="Coverage against Γ"
              ticks={thresholds.map(String)}
              series={series}
              marked={thresholds.indexOf(minSamples)}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
