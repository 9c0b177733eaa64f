import { useState } from "preact/hooks";
import type { Schema } from "../../schema/columns.ts";
import { parseSchema } from "../../schema/parse.ts";
import { GleanerError, messageOf } from "../../util/errors.ts";
import { Icon, RemoveButton } from "../parts/icon.tsx";
import { Card, Tabs } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";
import { AS_IN_JSON, blankColumn, CHOICE, type ColumnDraft, KINDS, ROWS, toDrafts, toSchema } from "./drafts.ts";

const EXAMPLE = `{
  "type": "object",
  "properties": {
    "title": { "type": "string" },
    "price": { "type": "number", "format": "money" }
  }
}`;

type Mode = "columns" | "json";

/** The editor, and `read`, which gives the schema or throws. Whichever form was changed last counts. */
export function useSchemaEditor(initial?: Schema) {
  const [mode, setMode] = useState<Mode>("columns");
  const [source, setSource] = useState<string | ColumnDraft[]>(
    initial ? JSON.stringify(initial.json, null, 2) : [blankColumn(), blankColumn(), blankColumn()],
  );
  const [error, setError] = useState<unknown>();
  const read = () => parseSchema(typeof source === "string" ? parseJson(source) : toSchema(source));
  const isBlank = typeof source === "string" ? !source.trim() : source.every(({ name }) => !name.trim());

  function show(next: Mode) {
    try {
      if (!isBlank && (next === "json") !== (typeof source === "string")) read();
      setError(undefined);
      setMode(next);
    } catch (refusal) {
      setError(refusal);
    }
  }
  const text = () => (typeof source === "string" ? source : isBlank ? "" : JSON.stringify(read().json, null, 2));
  const drafts = () => (typeof source !== "string" ? source : isBlank ? [blankColumn()] : toDrafts(read()));
  const tabs: [Mode, string][] = [
    ["columns", "Columns"],
    ["json", "JSON Schema"],
  ];

  const editor = (
    <Card
      title="Schema"
      note="Names and descriptions are hints for the model, so use the words that the documents use."
      actions={<Tabs label="Form of the schema" options={tabs} value={mode} onChange={show} />}
    >
      <Failure error={error} />
      {mode === "columns" ? (
        <Columns drafts={drafts()} onChange={setSource} />
      ) : (
        <textarea
          aria-label="JSON Schema"
          rows={18}
          spellcheck={false}
          placeholder={EXAMPLE}
          value={text()}
          onInput={(event) => setSource(event.currentTarget.value)}
        />
      )}
    </Card>
  );
  return { editor, read };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new GleanerError("invalid_schema", `The schema is not valid JSON: ${messageOf(error)}`);
  }
}

function Columns({
  drafts,
  onChange,
  rowsOf,
}: {
  drafts: ColumnDraft[];
  onChange: (drafts: ColumnDraft[]) => void;
  rowsOf?: string;
}) {
  const noun = rowsOf ? "cell" : "column";
  return (
    <div class={rowsOf ? "columns nested" : "columns"}>
      {drafts.map((draft, at) => {
        const which = `${noun} ${at + 1}${rowsOf ? ` of ${rowsOf}` : ""}`;
        const isKept = draft.kind === AS_IN_JSON;
        const set = (change: Partial<ColumnDraft>) =>
          onChange(
            drafts.with(at, { ...draft, original: isKept && !change.kind ? draft.original : undefined, ...change }),
          );
        const setKind = (kind: string) =>
          set({ kind, cells: draft.cells.length ? draft.cells : [blankColumn(), blankColumn()] });
        return (
          <div key={at}>
            <div class="row">
              <input
                aria-label={`Name of ${which}`}
                placeholder="Name"
                value={draft.name}
                onInput={(event) => set({ name: event.currentTarget.value })}
              />
              <select
                aria-label={`Kind of ${which}`}
                value={draft.kind}
                onChange={(event) => setKind(event.currentTarget.value)}
              >
                {[...KINDS.keys(), CHOICE, ...(rowsOf ? [] : [ROWS]), ...(isKept ? [AS_IN_JSON] : [])].map((kind) => (
                  <option key={kind}>{kind}</option>
                ))}
              </select>
              <input
                class="grow"
                aria-label={`${draft.kind === CHOICE ? "Options" : "Description"} of ${which}`}
                placeholder={draft.kind === CHOICE ? "booking, cancellation" : "Description (optional)"}
                disabled={draft.kind === ROWS || isKept}
                value={draft.detail}
                onInput={(event) => set({ detail: event.currentTarget.value })}
              />
              {!rowsOf && (
                <>
                  <label class="check">
                    <input
                      type="checkbox"
                      disabled={draft.kind === ROWS || isKept}
                      checked={draft.isList || draft.kind === ROWS}
                      onChange={() => set({ isList: !draft.isList })}
                    />{" "}
                    several
                  </label>
                  <label class="check">
                    <input
                      type="checkbox"
                      checked={draft.isRequired}
                      onChange={() => set({ isRequired: !draft.isRequired, original: draft.original })}
                    />{" "}
                    required
                  </label>
                </>
              )}
              <RemoveButton label={`Remove ${which}`} onClick={() => onChange(drafts.toSpliced(at, 1))} />
            </div>
            {draft.kind === ROWS && (
              <Columns drafts={draft.cells} onChange={(cells) => set({ cells })} rowsOf={`column ${at + 1}`} />
            )}
          </div>
        );
      })}
      <button type="button" class="small" onClick={() => onChange([...drafts, blankColumn()])}>
        <Icon name="plus" /> Add a {noun}
      </button>
    </div>
  );
}
