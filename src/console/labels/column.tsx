import type { ComponentChildren } from "preact";
import type { LabelProblem } from "../../api/review.ts";
import type { Property } from "../../schema/columns.ts";
import { ColumnName, Confidence, Value } from "../parts/values.tsx";
import type { Offer } from "./suggestions.ts";

interface Props {
  property: Property;
  label: unknown;
  suggestions: Offer[];
  /** The service has looked for the label as it is now. */
  isChecked: boolean;
  problems: LabelProblem[];
  isActive: boolean;
  onActivate: () => void;
  onChoose: (label: unknown) => void;
  notice: ComponentChildren;
  /** The editor. */
  children: ComponentChildren;
}

/** One property in the list beside a document. The active one shows its suggestions and its editor. */
export function LabelColumn({
  property,
  label,
  suggestions,
  problems,
  isChecked,
  notice,
  isActive,
  onActivate,
  onChoose,
  children,
}: Props) {
  const [best] = suggestions;
  return (
    <li class={isActive ? "item active" : "item"}>
      <button
        type="button"
        class="item-head"
        aria-expanded={isActive}
        data-passes-enter={isActive || undefined}
        onClick={onActivate}
      >
        <ColumnName name={property.name} />
        {label !== undefined ? (
          <Value value={label} />
        ) : (
          <span class="suggested">{best && !isActive ? <Value value={best.label} /> : null}</span>
        )}
        {label === undefined && !isActive && best && best.score !== null && <Confidence value={best.score} />}
        {label !== undefined && isChecked && problems.length === 0 && (
          <span class="tick" role="img" aria-label="labelled">
            ✓
          </span>
        )}
      </button>
      {problems.map(({ message }) => (
        <p key={message} class="problem">
          {message}
        </p>
      ))}
      {isActive && (
        <div class="stack tight item-body">
          {suggestions.map((suggestion, at) => (
            <Option key={at} shortcut={at + 1} onClick={() => onChoose(suggestion.label)}>
              <Value value={suggestion.label} />
              {suggestion.score !== null && <Confidence value={suggestion.score} />}
            </Option>
          ))}
          <Option shortcut={0} onClick={() => onChoose(null)}>
            <span class="none">Not in this document</span>
          </Option>
          {children}
        </div>
      )}
      {notice}
    </li>
  );
}

export function Option(props: {
  shortcut: number | string;
  isChosen?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class="option"
      aria-pressed={props.isChosen}
      aria-keyshortcuts={String(props.shortcut)}
      data-passes-enter={props.isChosen || undefined}
      onClick={props.onClick}
    >
      <kbd>{props.shortcut}</kbd>
      {props.children}
    </button>
  );
}
