import type { RuleSummary } from "../../api/review.ts";
import type { Property } from "../../schema/columns.ts";
import { isWholeChoice } from "../labels/picking.ts";
import { ColumnName, Confidence, OriginBadge } from "../parts/values.tsx";

const summariesOf = ({ columns }: Property, all: RuleSummary[]) =>
  all.filter(({ key }) => columns.some((column) => column.key === key));

/** A property's rules in words. */
export function RuleText({ property, summaries }: { property: Property; summaries: RuleSummary[] }) {
  if (isWholeChoice(property)) return <span class="none">Read from the place that states it, as labels show</span>;
  const own = summariesOf(property, summaries);
  if (own.length === 0) return <span class="none">No stored rule: the model decides for each document</span>;
  return (
    <div class="stack tight">
      {own.map(({ key, rules, origin, confidence }) => (
        <div key={key} class="rule">
          <div>
            {key !== property.name && <ColumnName name={key} label={key.slice(property.name.length + 1)} />}
            {rules.length === 0 && (
              <p>{origin === "inferred" ? "No place was found for it" : "Absent from this template"}</p>
            )}
            {rules.map(({ sentence, path }, at) => (
              <p key={at}>
                {at > 0 ? `Or ${sentence[0]!.toLowerCase()}${sentence.slice(1)}` : sentence}
                <Path path={path} />
              </p>
            ))}
          </div>
          <OriginBadge origin={origin} />
          {rules.length > 0 && <Confidence value={confidence} />}
        </div>
      ))}
    </div>
  );
}

/** The end of a path says the most. */
export function Path({ path }: { path: string }) {
  const steps = path.split("/");
  return (
    <code class="path" title={path}>
      {steps.length > 7 ? `…/${steps.slice(-5).join("/")}` : path}
    </code>
  );
}
