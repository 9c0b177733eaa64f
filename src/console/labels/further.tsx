import { counted } from "../format.ts";
import { useKeys } from "../keys.ts";
import { revealed } from "../parts/layout.tsx";
import { Value } from "../parts/values.tsx";

interface Props {
  noun: "row" | "item";
  further: unknown[];
  isPartial: boolean;
  /** The key goes to the active column alone. */
  isActive: boolean;
  /** Undefined while the proposal is out of date. */
  onAdd: (() => void) | undefined;
  onPartial: (isPartial: boolean) => void;
}

/** Proposes the rest of a list whose first rows are labelled. */
export function Further({ noun, further, isPartial, isActive, onAdd, onPartial }: Props) {
  useKeys({ m: isActive ? onAdd : undefined });
  return (
    <div class="notice warn further" ref={isActive ? revealed : undefined}>
      <div class="stack tight">
        <b>
          The document has {counted(further.length, `more ${noun}`)} like these.
          {isPartial && " The label is marked as partial."}
        </b>
        <div class="listing">
          <Value value={further} />
        </div>
        <div class="row">
          <button type="button" class="small" disabled={!onAdd} onClick={onAdd}>
            Add them {isActive && <kbd>M</kbd>}
          </button>
          {!isPartial && (
            <button type="button" class="small" onClick={() => onPartial(true)}>
              Mark the label as partial
            </button>
          )}
          <button type="button" class="small" onClick={() => onPartial(false)}>
            They don’t belong
          </button>
        </div>
      </div>
    </div>
  );
}
