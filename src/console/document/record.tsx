import type { CellEvidence, Result, Row } from "../../schema/result.ts";
import { own } from "../../util/collections.ts";
import { useDomain } from "../domain.ts";
import { shown } from "../format.ts";
import { Failure } from "../parts/states.tsx";
import { ColumnName, Confidence, Value } from "../parts/values.tsx";

/** A column, and which of its values. */
type Point = (target: { key: string; nth?: number }) => void;

const REASONS = { absent: "absent", unsure: "unsure", failed_check: "failed its check", cut_short: "cut short" };

/** A record with its evidence. Pointing at a value, or giving it the focus, shows it in the document. */
export function RecordView({ result, onPoint }: { result: Result; onPoint: Point }) {
  const { properties } = useDomain().schema;
  const lines = properties.flatMap(({ name, columns }) => {
    const [value, evidence] = [own(result.record, name), own(result.evidence, name)];
    if (!evidence) return [];
    if (!Array.isArray(evidence))
      return [<Cell key={name} column={name} value={value} evidence={evidence} onPoint={onPoint} />];
    if (columns[0]!.shape !== "cell") {
      return (evidence as CellEvidence[]).map((each, nth) => (
        <Cell
          key={`${name}/${nth}`}
          column={name}
          label={nth ? "" : name}
          nth={nth}
          value={(value as unknown[])[nth]}
          evidence={each}
          onPoint={onPoint}
        />
      ));
    }
    const rows = evidence as Record<string, CellEvidence>[];
    return rows.flatMap((row, at) => [
      <h3 key={`${name}/${at}`}>
        {name} {at + 1}
      </h3>,
      ...columns.map((column) => (
        <Cell
          key={`${column.key}/${at}`}
          column={column.key}
          label={column.name}
          nth={rows.slice(0, at).filter((earlier) => own(earlier, column.name)?.text).length}
          value={own((value as Row[])[at], column.name)}
          evidence={own(row, column.name) ?? { reason: "absent" }}
          onPoint={onPoint}
        />
      )),
    ]);
  });
  return (
    <div class="record">
      <Failure error={result.error?.message} />
      {result.warnings.map(({ message }) => (
        <p key={message} class="notice warn">
          {message}
        </p>
      ))}
      {lines}
    </div>
  );
}

function Cell(props: {
  column: string;
  label?: string;
  nth?: number;
  value: unknown;
  evidence: CellEvidence;
  onPoint: Point;
}) {
  const { column, label = column, nth, value, evidence } = props;
  const point = () => props.onPoint({ key: evidence.text ? column : "", nth });
  // The confidence is in the place, and would vouch for a value that was kept out.
  const isRefused = "reason" in evidence && evidence.reason !== "unsure";
  return (
    <button type="button" class="record-cell" onFocus={point} onMouseEnter={point}>
      {label ? <ColumnName name={column} label={label} /> : <span />}
      <span class="stack none-gap">
        <Value value={value} none={"reason" in evidence ? REASONS[evidence.reason] : undefined} />
        {evidence.text && evidence.text !== shown(value) && <small class="value">“{evidence.text}”</small>}
      </span>
      {evidence.confidence !== undefined && !isRefused && <Confidence value={evidence.confidence} />}
    </button>
  );
}
