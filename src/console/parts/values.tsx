// Values from documents. They only ever become text nodes.
import type { Schema } from "../../schema/columns.ts";
import type { Origin, Result } from "../../schema/result.ts";
import { useDomain } from "../domain.ts";
import { percent, shown } from "../format.ts";

const HUES = [45, 200, 140, 330, 265, 20, 175, 90, 230, 0];

export const hueAt = (index: number) => HUES[Math.max(0, index) % HUES.length]!;

/** A column has one colour everywhere. A property of rows has that of its first cell. */
export const hueOf = ({ columns }: Schema, key: string) =>
  hueAt(columns.findIndex((column) => column.key === key || column.key.startsWith(`${key}.`)));

export function ColumnName({ name, label = name }: { name: string; label?: string }) {
  return (
    <span class="column" style={{ "--hue": hueOf(useDomain().schema, name) }}>
      {label}
    </span>
  );
}

export function Value({ value, none = "absent" }: { value: unknown; none?: string }) {
  const text = shown(value);
  return text ? (
    <span class="value" dir="auto" title={text.length > 60 ? text.slice(0, 1000) : undefined}>
      {text}
    </span>
  ) : (
    <span class="none">{none}</span>
  );
}

/** The last two cells of a table's row that shows a change. */
export function BeforeAfter({ before, after }: { before: unknown; after: unknown }) {
  return (
    <>
      <td class="half before">
        <Value value={before} />
      </td>
      <td class="half after">
        <Value value={after} />
      </td>
    </>
  );
}

export function Confidence({ value }: { value: number }) {
  return (
    <span class={`badge ${value >= 0.9 ? "good" : value >= 0.5 ? "warn" : "bad"}`} title="Confidence">
      {percent(value)}
    </span>
  );
}

const TONES = { ok: "good", partial: "warn", no_record: "warn", error: "bad" };

export function StatusBadge({ status }: Pick<Result, "status">) {
  return <span class={`badge ${TONES[status]}`}>{status.replace("_", " ")}</span>;
}

export function OriginBadge({ origin }: { origin: Origin }) {
  return <span class={origin === "reviewed" ? "badge accent" : "badge"}>{origin}</span>;
}
