import { useMutation } from "@tanstack/preact-query";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { StoredDocument } from "../../api/domain.ts";
import type { Mark, Preview } from "../../api/review.ts";
import type { Property } from "../../schema/columns.ts";
import { own } from "../../util/collections.ts";
import { call, documentApi, hasCode, queries } from "../api.ts";
import type { Picked } from "../document/frame.ts";
import { useLocated } from "../document/stored.ts";
import { DocumentView, marksIn } from "../document/view.tsx";
import { useDomain } from "../domain.ts";
import { numberKeys, useKeys } from "../keys.ts";
import { Failure, Loading } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { go } from "../route.ts";
import { LabelColumn } from "./column.tsx";
import { LabelConflict } from "./conflict.tsx";
import { useDraft } from "./draft.ts";
import { LabelEditor } from "./editor.tsx";
import { Further } from "./further.tsx";
import { nextToLabel } from "./next.ts";
import { cursorAfter, isWholeChoice, itemsOf, withPick, withPlace } from "./picking.ts";
import { useSuggestions } from "./suggestions.ts";

/** A document beside its label, with the keys that fill it. */
export function Labelling({
  preview,
  document,
  reload,
}: {
  preview: Preview;
  document: StoredDocument;
  reload: () => unknown;
}) {
  const { domain, schema, link } = useDomain();
  const { properties } = schema;
  const address = { source: document.source, id: document.id };
  const param = { domain, ...address };
  const draft = useDraft(domain, schema, document);
  const { fields } = draft;
  const [places, setPlaces] = useState<Mark[]>([]);
  const located = useLocated(address, fields, places);
  const { query: suggested, bestFor, isLikely, offersFor } = useSuggestions(address);

  /** One past the last property is the button that saves. */
  const [active, setActive] = useState(0);
  const property = properties[active];
  const label = property && own(fields, property.name);
  const [cursor, setCursor] = useState(cursorAfter(label));
  const panel = useRef<HTMLElement>(null);
  const focus = () => panel.current?.querySelector<HTMLElement>(property ? ".active .item-head" : ".primary")?.focus();
  useLayoutEffect(() => {
    setCursor(cursorAfter(label));
    focus();
  }, [active]);
  const move = (step: number) => setActive(Math.max(0, Math.min(properties.length, active + step)));

  const save = useMutation({
    async mutationFn(revision: number) {
      const json = { ...document.label, fields, partial: draft.partial };
      await call(documentApi.label.$put({ param, query: { revision: String(revision) }, json }));
      return nextToLabel(domain, document.source).catch(() => undefined);
    },
    onError: (error) => hasCode(error, "conflict") && reload(),
    onSuccess(next) {
      go(next ? link("label", next) : link("documents"));
      draft.discard();
      queries.invalidateQueries({ queryKey: [domain], refetchType: "none" });
      queries.invalidateQueries({ queryKey: [domain, "status"] });
      toast(next ? `Saved ${document.id}.` : `Saved ${document.id}. Every source has labels enough for a run.`);
    },
  });
  const canSave = Object.keys(fields).length > 0 && !save.isPending;

  function choose(value: unknown) {
    if (property) draft.set({ [property.name]: value });
    move(1);
  }
  function pick(picked: Picked) {
    if (!property || isWholeChoice(property)) return;
    const next = withPick(property, label, cursor, picked);
    setPlaces(withPlace(places, property, cursor, picked));
    if (property.columns[0]!.shape === "one") return choose(next.label);
    draft.set({ [property.name]: next.label });
    setCursor(next.cursor);
  }
  const open = properties.filter(({ name }) => own(fields, name) === undefined);
  const likely = open.filter(isLikely);
  function acceptLikely() {
    if (likely.length === 0) return;
    draft.set(Object.fromEntries(likely.map((each) => [each.name, bestFor(each)!.label])));
    const next = open.find((each) => !likely.includes(each));
    setActive(next ? properties.indexOf(next) : properties.length);
  }
  function accept() {
    if (!property) return canSave && save.mutate(draft.revision);
    if (label !== undefined) return move(1);
    if (!suggested.isPending) choose(bestFor(property)?.label);
  }
  useKeys({
    ...numberKeys(property ? offersFor(property) : [], (suggestion) => choose(suggestion.label)),
    0: () => choose(null),
    a: acceptLikely,
    Enter: accept,
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    "/": () => panel.current?.querySelector<HTMLElement>(".active :is(input, select)")?.focus(),
    Escape: focus,
    "Ctrl+Enter": () => canSave && save.mutate(draft.revision),
  });

  function proposalFor(each: Property) {
    const { name, columns } = each;
    const further = own(located.further, name);
    if (!further || draft.partial === false || (each === property && cursor.cell > 0)) return null;
    const whole = [...itemsOf(own(fields, name)), ...further];
    function add() {
      draft.set({ [name]: whole });
      draft.setPartial(undefined);
      if (each === property) setCursor(cursorAfter(whole));
    }
    return (
      <Further
        noun={columns[0]!.shape === "cell" ? "row" : "item"}
        further={further}
        isPartial={draft.partial === true}
        isActive={each === property}
        onAdd={located.isChecked(name) ? add : undefined}
        onPartial={draft.setPartial}
      />
    );
  }

  const marks = [...located.marks, ...open.flatMap((each) => bestFor(each)?.marks ?? [])];
  return (
    <div class="split">
      <DocumentView preview={preview} marks={marks} strong={marksIn(marks, property?.name)} onPick={pick}>
        <span class="muted">Click a value, or drag over a part of one.</span>
      </DocumentView>
      <section class="panel" aria-label="Label" ref={panel}>
        <div class="panel-body">
          {suggested.isPending && <Loading>Finding suggestions…</Loading>}
          <Failure error={suggested.error} retry={suggested.refetch} />
          <Failure error={located.error} retry={located.refetch} />
          <ol class="items">
            {properties.map((each, at) => (
              <LabelColumn
                key={each.name}
                property={each}
                label={own(fields, each.name)}
                suggestions={offersFor(each)}
                problems={located.problems.filter(
                  ({ column }) => column === each.name || column.startsWith(`${each.name}.`),
                )}
                isChecked={located.isChecked(each.name)}
                notice={proposalFor(each)}
                isActive={at === active}
                onActivate={() => setActive(at)}
                onChoose={choose}
              >
                <LabelEditor
                  property={each}
                  label={label}
                  cursor={cursor}
                  onChange={(value) => draft.set({ [each.name]: value })}
                  onCursor={setCursor}
                  onDone={() => move(1)}
                />
              </LabelColumn>
            ))}
          </ol>
        </div>
        <footer>
          {hasCode(save.error, "conflict") ? (
            <LabelConflict
              theirs={document.label}
              mine={fields}
              onTake={() => [draft.discard(), save.reset()]}
              onReplace={() => save.mutate(document.revision)}
            />
          ) : (
            <Failure error={save.error} />
          )}
          <p class="shortcuts">
            <span>
              <kbd>Enter</kbd> accept
            </span>
            <span>
              <kbd>↑</kbd>
              <kbd>↓</kbd> move
            </span>
            <span>
              <kbd>/</kbd> type
            </span>
            <span>
              <kbd>⌫</kbd> clear
            </span>
          </p>
          <div class="row end">
            {draft.isChanged && (
              <button type="button" class="quiet" onClick={draft.discard}>
                Discard
              </button>
            )}
            <button type="button" disabled={likely.length === 0} onClick={acceptLikely}>
              Accept the likely <kbd>A</kbd>
            </button>
            <button type="button" class="primary" disabled={!canSave} onClick={() => save.mutate(draft.revision)}>
              {save.isPending ? "Saving…" : "Save and go on"}
            </button>
          </div>
        </footer>
      </section>
    </div>
  );
}
