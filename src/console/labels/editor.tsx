import { useLayoutEffect, useRef } from "preact/hooks";
import type { Column, Property } from "../../schema/columns.ts";
import { own } from "../../util/collections.ts";
import { TEXTS } from "../document/view.tsx";
import { shown } from "../format.ts";
import { useKeys } from "../keys.ts";
import { Icon, RemoveButton } from "../parts/icon.tsx";
import { submitted } from "../parts/layout.tsx";
import { ColumnName } from "../parts/values.tsx";
import { type Cursor, choicesOf, cursorAfter, itemsOf, type Row, withCell, withoutLast, withSkip } from "./picking.ts";

interface Props {
  property: Property;
  /** Undefined means unknown, and null absent. */
  label: unknown;
  cursor: Cursor;
  onChange: (label: unknown) => void;
  onCursor: (cursor: Cursor) => void;
  /** Enter was pressed in an input. */
  onDone?: () => void;
}

/** The inputs for one property's label: a value, a list or rows. */
export function LabelEditor(props: Props) {
  const { property, label, cursor, onChange, onCursor } = props;
  function step(change: typeof withSkip) {
    const next = change(property, label, cursor);
    onChange(next.label);
    onCursor(next.cursor);
  }
  useKeys({
    Backspace: () => step(withoutLast),
    Delete: () => [onChange(undefined), onCursor(cursorAfter(undefined))],
    s: property.columns[0]!.shape === "cell" ? () => step(withSkip) : undefined,
  });
  return (
    <form onSubmit={submitted(() => props.onDone?.())}>
      <Inputs {...props} />
      <button type="submit" hidden />
    </form>
  );
}

function Inputs(props: Props) {
  const { property, label, onChange } = props;
  const column = property.columns[0]!;
  if (column.shape === "cell") return <Rows {...props} />;
  if (column.shape === "one") return <Input column={column} name={property.name} value={label} onChange={onChange} />;
  const items = itemsOf(label);
  const set = (next: unknown[]) => onChange(next.length ? next : undefined);
  return (
    <div class="stack tight">
      {[...items, undefined].map((item, at) => (
        <div key={at} class="row">
          <Input
            column={column}
            name={`${property.name} ${at + 1}`}
            value={item}
            onChange={(value) => set(items.toSpliced(at, 1, value ?? ""))}
          />
          {at < items.length && (
            <RemoveButton label={`Remove item ${at + 1}`} onClick={() => set(items.toSpliced(at, 1))} />
          )}
        </div>
      ))}
    </div>
  );
}

function Rows({ property, label, cursor, onChange, onCursor }: Props) {
  const rows = itemsOf(label) as Row[];
  const isAdding = cursor.row >= rows.length;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (cursor.cell > 0) list.current?.querySelector(".next")?.scrollIntoView({ block: "nearest" });
  }, [cursor.row, cursor.cell]);
  return (
    <div class="stack tight" ref={list}>
      {(isAdding ? [...rows, {}] : rows).map((cells, row) => (
        <fieldset key={row} class="label-row">
          <legend>{row < rows.length ? `Row ${row + 1}` : "New row"}</legend>
          {row < rows.length && (
            <RemoveButton
              label={`Remove row ${row + 1}`}
              onClick={() => {
                onChange(rows.length > 1 ? rows.toSpliced(row, 1) : undefined);
                onCursor({ row: rows.length - 1, cell: 0 });
              }}
            />
          )}
          {property.columns.map((column, cell) => (
            <div key={column.key} class={cursor.row === row && cursor.cell === cell ? "cell next" : "cell"}>
              <ColumnName name={column.key} label={column.name} />
              <Input
                column={column}
                name={`${column.name} of row ${row + 1}`}
                value={own(cells, column.name)}
                onChange={(value) => onChange(withCell(property, label, { row, cell }, value ?? null))}
                onFocus={() => onCursor({ row, cell })}
                placeholder={cursor.row === row && cursor.cell === cell ? "The next click goes here" : ""}
              />
            </div>
          ))}
        </fieldset>
      ))}
      {!isAdding && (
        <button type="button" class="small" onClick={() => onCursor({ row: rows.length, cell: 0 })}>
          <Icon name="plus" /> Add a row
        </button>
      )}
      <small>
        <kbd>S</kbd> leaves this cell empty, and <kbd>⌫</kbd> takes back the one before.
      </small>
    </div>
  );
}

interface InputProps {
  column: Column;
  name: string;
  value: unknown;
  onChange: (value: unknown) => void;
  onFocus?: () => void;
  placeholder?: string;
}

function Input({ column, name, value, onChange, onFocus, placeholder = "Click in the document, or type" }: InputProps) {
  const choices = column.shape === "one" ? choicesOf(column) : undefined;
  if (!choices) {
    return (
      <input
        aria-label={name}
        list={TEXTS}
        autocomplete="off"
        dir="auto"
        placeholder={placeholder}
        value={shown(value)}
        onFocus={onFocus}
        onInput={({ currentTarget }) => onChange(currentTarget.value || undefined)}
      />
    );
  }
  return (
    <select
      aria-label={name}
      value={shown(value)}
      onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex - 1])}
    >
      <option value="">Choose…</option>
      {choices.map((choice) => (
        <option key={choice}>{String(choice)}</option>
      ))}
    </select>
  );
}
