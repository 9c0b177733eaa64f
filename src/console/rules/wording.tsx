import type { TemplateView, WordingPart } from "../../api/review.ts";
import { useDomain } from "../domain.ts";
import { Card } from "../parts/layout.tsx";
import { hueOf } from "../parts/values.tsx";

/** A mail's template as it reads. A part that feeds a column leads to that column's rule. */
export function Wording({ source, template: { wording, samples } }: { source: string; template: TemplateView }) {
  const { schema, link } = useDomain();
  const sample = samples[0]!.id;
  function show({ text, varies, key }: WordingPart) {
    const property = schema.properties.find(({ columns }) => columns.some((column) => column.key === key));
    if (!property) return <span class={varies ? "varies" : undefined}>{text}</span>;
    return (
      <a
        class="varies"
        style={{ "--hue": hueOf(schema, key!) }}
        href={link("rule", { source, sample, property: property.name })}
      >
        {text} <small>{key}</small>
      </a>
    );
  }
  const note = `Plain text is constant. A boxed part varies, and names the column that it feeds. The values are those of ${sample}.`;
  return (
    <Card title="The template’s wording" note={note}>
      <div class="scroller wording">
        {wording?.map((parts, line) => (
          <p key={line} dir="auto">
            {parts.flatMap((part) => [show(part), " "])}
          </p>
        ))}
      </div>
    </Card>
  );
}
