import type { ComponentChildren } from "preact";
import type { Effect } from "../../api/review.ts";
import { own } from "../../util/collections.ts";
import { numberKeys, useKeys } from "../keys.ts";
import { Option } from "../labels/column.tsx";
import { revealed, Table } from "../parts/layout.tsx";
import { Failure, Loaded } from "../parts/states.tsx";
import { BeforeAfter, Confidence, Value } from "../parts/values.tsx";
import type { Change, Correction, Subject } from "./correction.ts";
import { Path, RuleText } from "./summary.tsx";

const SHOWN_VALUES = 3;

interface Props {
  subject: Subject;
  correction: Correction;
  /** Further ways to make a change. */
  children?: ComponentChildren;
  actions?: ComponentChildren;
  onSample?: (id: string) => void;
}

/** A rule, the alternatives to it, and the effect of the one that is chosen. */
export function RulePanel({ subject, correction, children, actions, onSample }: Props) {
  const { template, property } = subject;
  const { change, candidates, effect, save, canSave, propose, isInConflict } = correction;
  const everySample = (label: (fields: Record<string, unknown>) => unknown) =>
    Object.fromEntries(template.samples.map(({ id, fields }) => [id, label(fields)]));
  const present = everySample((fields) => own(fields, property.name) ?? null);
  // Where nothing is read now, the value may still be on the page.
  const found = Object.entries(present).filter(([, label]) => label !== null);
  const asItIs: Change = { chosen: "present", labels: Object.fromEntries(found) };
  const absent: Change = { chosen: "absent", labels: everySample(() => null) };
  const places = (candidates.data ?? []).map((place, at) => ({ ...place, chosen: `place ${at}` }));
  const isPickingCells = property.columns[0]!.shape !== "one" && !change?.chosen && !change?.selectors;
  const hasValues = found.length > 0;
  const optionFor = ({ chosen, labels, places }: Change) => ({
    isChosen: change?.chosen === chosen,
    onClick: () => propose({ chosen, labels, places }),
  });

  useKeys({
    ...numberKeys(places, (place) => optionFor(place).onClick()),
    0: () => propose(absent),
    k: () => hasValues && propose(asItIs),
    Escape: () => propose(undefined),
    Enter: () => canSave && save.mutate(),
    "Ctrl+Enter": () => canSave && save.mutate(),
  });

  return (
    <section class="panel" aria-label="Rule">
      <div class="panel-body stack">
        <h3>{isInConflict ? "Their rule" : "The rule now"}</h3>
        <RuleText property={property} summaries={template.columns} />
        <h3>Where is {property.name}?</h3>
        <div class="stack tight">
          {hasValues && (
            <Option shortcut="K" {...optionFor(asItIs)}>
              <span class="stack none-gap grow">
                <b>Keep it: these values are right</b>
                <Samples labels={present} />
              </span>
            </Option>
          )}
          {property.columns[0]!.shape !== "cell" && (
            <Loaded query={candidates} doing="Finding candidates…">
              {() =>
                places.map((place, at) => (
                  <Option key={place.chosen} shortcut={at + 1} {...optionFor(place)}>
                    <span class="stack none-gap grow">
                      <Samples labels={place.labels} />
                      <Path path={place.path} />
                    </span>
                    <Confidence value={place.score} />
                  </Option>
                ))
              }
            </Loaded>
          )}
          <Option shortcut={0} {...optionFor(absent)}>
            <span class="none">Absent from this template</span>
          </Option>
        </div>
        {children}
        {change && (
          <>
            <h3>Effect on the samples</h3>
            <Loaded query={effect} doing="Trying the change…">
              {(data) => (
                <div key={String(isInConflict)} ref={isPickingCells ? undefined : revealed}>
                  <EffectView
                    effect={data}
                    sides={isInConflict ? ["Theirs", "Yours"] : ["Before", "After"]}
                    subject={subject}
                    onSample={onSample}
                  />
                </div>
              )}
            </Loaded>
          </>
        )}
      </div>
      <footer>
        <Failure error={save.error}>
          {isInConflict && <p>Their rule and yours are compared above. Saving again replaces theirs.</p>}
        </Failure>
        {change && <small>The samples are labelled with the new values. Those from traffic join the corpus.</small>}
        <div class="row end">
          {actions}
          <button type="button" class="primary" disabled={!canSave} onClick={() => save.mutate()}>
            {save.isPending ? "Saving…" : "Save the correction"} <kbd>Enter</kbd>
          </button>
        </div>
      </footer>
    </section>
  );
}

function Samples({ labels }: { labels: Record<string, unknown> }) {
  return (
    <span class="chips">
      {Object.entries(labels)
        .slice(0, SHOWN_VALUES)
        .map(([id, label]) => (
          <Value key={id} value={label} />
        ))}
    </span>
  );
}

function EffectView({
  effect,
  sides,
  subject,
  onSample,
}: { effect: Effect; sides: string[] } & Pick<Props, "subject" | "onSample">) {
  return (
    <div class="stack tight">
      <RuleText property={subject.property} summaries={effect.columns} />
      {effect.warnings.map((warning) => (
        <p key={warning} class="notice warn">
          {warning}
        </p>
      ))}
      <Table label="Effect" head={["Sample", ...sides]}>
        {effect.samples.map(({ id, before, after }) => (
          <tr key={id} class={JSON.stringify(before) === JSON.stringify(after) ? undefined : "changed"}>
            <td class="brief">
              {onSample ? (
                <button type="button" class="link" onClick={() => onSample(id)}>
                  {id}
                </button>
              ) : (
                id
              )}
            </td>
            <BeforeAfter before={before} after={after} />
          </tr>
        ))}
      </Table>
    </div>
  );
}
