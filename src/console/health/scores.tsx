import type { Scores, Version } from "../../api/domain.ts";
import { mean, own } from "../../util/collections.ts";
import { useDomain } from "../domain.ts";
import { counted, percent } from "../format.ts";
import { Card } from "../parts/layout.tsx";
import { Empty } from "../parts/states.tsx";
import { hueOf } from "../parts/values.tsx";
import { BarPlot, LinePlot } from "./plot.tsx";

const PLOTTED_VERSIONS = 12;

function meanFor(scores: Scores | null, key: string): number | undefined {
  const values = Object.values(scores ?? {}).flatMap((columns) => own(columns, key) ?? []);
  return values.length ? mean(values, (value) => value) : undefined;
}

const keysIn = (scores: Scores | null) => [
  ...new Set(Object.values(scores ?? {}).flatMap((columns) => Object.keys(columns))),
];

/** The mean of the columns' bars. */
export function overallScore(scores: Scores | null): string {
  const keys = keysIn(scores);
  return keys.length ? percent(mean(keys, (key) => meanFor(scores, key)!)) : "–";
}

export function ScoreBars({ of, scores }: { of: string; scores: Scores | null }) {
  const { schema } = useDomain();
  const bars = keysIn(scores).map((key) => ({ name: key, hue: hueOf(schema, key), value: meanFor(scores, key)! }));
  const note =
    bars.length > 0 &&
    `F1 of ${of}: ${overallScore(scores)} on ${counted(Object.keys(scores!).length, "labelled source")}, each held out in turn.`;
  return (
    <Card title="Scores by column" note={note}>
      {bars.length ? <BarPlot label="F1 by column" bars={bars} /> : <NoScores />}
    </Card>
  );
}

export function ScoreHistory({ versions }: { versions: Version[] }) {
  const { schema } = useDomain();
  const scored = versions
    .filter(({ scores }) => overallScore(scores) !== "–")
    .slice(0, PLOTTED_VERSIONS)
    .reverse();
  const series = schema.columns
    .map(({ key }) => ({
      name: key,
      hue: hueOf(schema, key),
      values: scored.map(({ scores }) => meanFor(scores, key)),
    }))
    .filter(({ values }) => values.some((value) => value !== undefined));
  return (
    <Card title="Scores by version">
      {series.length ? (
        <LinePlot label="F1 by version" ticks={scored.map(({ id }) => `v${id}`)} series={series} />
      ) : (
        <NoScores />
      )}
    </Card>
  );
}

const NoScores = () => <Empty title="No scores yet">A run scores its model once two sources have labels.</Empty>;
