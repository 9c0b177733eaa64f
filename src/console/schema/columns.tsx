import { Icon, RemoveButton } from "../parts/icon.tsx";
import { blankColumn, type ColumnDraft } from "./drafts.ts";
import { AS_IN_JSON, CHOICE, GROUP, hasCells, KINDS, ROWS } from "./kinds.ts";

interface Props {
  drafts: ColumnDraft[];
  onChange: (drafts: ColumnDraft[]) => void;
  /** The column that holds these. */
  within?: string;
  /** Rows hold no rows. */
  isInRows?: boolean;
}

/** Options are no description, nor a description options. */
function withKind(draft: ColumnDraft, kind: string): ColumnDraft {
  const detail =
    [draft, draft.original].find((each) => each && (each.kind === CHOICE) === (kind === CHOICE))?.detail ?? "";
  const cells = draft.cells.length ? draft.cells : [blankColumn(), blankColumn()];
  return { ...draft, kind, detail, cells, isList: draft.isList && !hasCells(kind) };
}

/** The schema's form: a line for each column. */
export function Columns({ drafts, onChange, within, isInRows }: Props) {
  const noun = isInRows ? "cell" : "column";
  return (
    <div class={within ? "columns nested" : "columns"}>
      {drafts.map((draft, at) => {
        const which = `${noun} ${at + 1}${within ? ` of ${within}` : ""}`;
        const { name, kind, detail, cells, original } = draft;
        const set = (change: Partial<ColumnDraft>) => onChange(drafts.with(at, { ...draft, ...change }));
        const kinds = [
          ...KINDS.keys(),
          CHOICE,
          GROUP,
          ...(isInRows ? [] : [ROWS]),
          ...(original?.kind === AS_IN_JSON ? [AS_IN_JSON] : []),
        ];
        return (
          <div key={at}>
            <div class="row">
              <input
                aria-label={`Name of ${which}`}
                placeholder="Name"
                value={name}
                onInput={(event) => set({ name: event.currentTarget.value })}
              />
              <select
                aria-label={`Kind of ${which}`}
                value={kind}
                onChange={(event) => set(withKind(draft, event.currentTarget.value))}
              >
                {kinds.map((each) => (
                  <option key={each}>{each}</option>
                ))}
              </select>
              <input
                class="grow"
                aria-label={`${kind === CHOICE ? "Options" : "Description"} of ${which}`}
                placeholder={kind === CHOICE ? 'booked, "changed, unpaid"' : "Description (optional)"}
                value={detail}
                onInput={(event) => set({ detail: event.currentTarget.value })}
              />
              <label class="check">
                <input
                  type="checkbox"
                  disabled={hasCells(kind) || kind === AS_IN_JSON}
                  checked={draft.isList || kind === ROWS}
                  onChange={() => set({ isList: !draft.isList })}
                />{" "}
                several
              </label>
              {!isInRows && (
                <label class="check">
                  <input
                    type="checkbox"
                    checked={draft.isRequired}
                    onChange={() => set({ isRequired: !draft.isRequired })}
                  />{" "}
                  required
                </label>
              )}
              <RemoveButton label={`Remove ${which}`} onClick={() => onChange(drafts.toSpliced(at, 1))} />
            </div>
            {hasCells(kind) && (
              <Columns
                drafts={cells}
                onChange={(next) => set({ cells: next })}
                within={which}
                isInRows={isInRows || kind === ROWS}
              />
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
