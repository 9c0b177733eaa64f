import { useState } from "preact/hooks";
import type { Schema } from "../../schema/columns.ts";
import { parseSchema } from "../../schema/parse.ts";
import type { Json } from "../../schema/resolve.ts";
import { GleanerError, messageOf } from "../../util/errors.ts";
import { Card, Tabs } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";
import { useUnsaved } from "../unsaved.ts";
import { Columns } from "./columns.tsx";
import { blankColumn, type ColumnDraft, toDrafts, toSchema } from "./drafts.ts";

const EXAMPLE = `{
  "type": "object",
  "properties": {
    "title": { "type": "string" },
    "price": { "type": "number", "format": "money" }
  }
}`;

type Mode = "columns" | "json";

interface Work {
  /** The saved schema that the first change was made to. */
  basis: Schema | undefined;
  /** The JSON as it was last typed, or saved. */
  text: string;
  /** What the form has made of it since. */
  drafts?: ColumnDraft[];
}

const written = (json: unknown) => JSON.stringify(json, null, 2);

/** The editor, and `read`, which gives the schema or throws. Whichever form was changed last counts. */
export function useSchemaEditor(domain: string, saved?: Schema) {
  const unsaved = useUnsaved<Work>(domain, "schema");
  const work = unsaved.get() ?? { basis: saved, text: saved ? written(saved.json) : "" };
  const { text, drafts } = work;
  const [mode, setMode] = useState<Mode>(unsaved.get() && !drafts ? "json" : "columns");
  const [error, setError] = useState<unknown>();
  const root = () => (text.trim() ? (parseJson(text) as Json) : undefined);
  const read = () => parseSchema(drafts || !text.trim() ? toSchema(drafts ?? [], root()) : root());
  const isBlank = drafts ? drafts.every(({ name }) => !name.trim()) : !text.trim();

  function show(next: Mode) {
    try {
      if (!isBlank && (next === "json") === Boolean(drafts)) read();
      setError(undefined);
      setMode(next);
    } catch (refusal) {
      setError(refusal);
    }
  }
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
        <Columns
          drafts={drafts ?? (isBlank ? [blankColumn(), blankColumn(), blankColumn()] : toDrafts(read()))}
          onChange={(next) => unsaved.set({ ...work, drafts: next })}
        />
      ) : (
        <textarea
          aria-label="JSON Schema"
          rows={18}
          spellcheck={false}
          placeholder={EXAMPLE}
          value={!drafts ? text : isBlank ? "" : written(read().json)}
          onInput={(event) => unsaved.set({ basis: work.basis, text: event.currentTarget.value })}
        />
      )}
    </Card>
  );
  return { ...work, editor, read, isChanged: unsaved.get() !== undefined, discard: () => unsaved.set(undefined) };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new GleanerError("invalid_schema", `The schema is not valid JSON: ${messageOf(error)}`);
  }
}
