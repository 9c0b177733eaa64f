import { useMutation, useQuery } from "@tanstack/preact-query";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { StoredDocument } from "../../api/domain.ts";
import type { Preview, Suggestion } from "../../api/review.ts";
import { own } from "../../util/collections.ts";
import { call, documentApi, hasCode, queries } from "../api.ts";
import type { Picked } from "../document/frame.ts";
import { useLocated, usePreview } from "../document/stored.ts";
import { DocumentView, marksIn } from "../document/view.tsx";
import { useDomain } from "../domain.ts";
import { numberKeys, useKeys } from "../keys.ts";
import { LabelColumn } from "../labels/column.tsx";
import { useDraft } from "../labels/draft.ts";
import { LabelEditor } from "../labels/editor.tsx";
import { nextToLabel } from "../labels/next.ts";
import { choicesOf, cursorAfter, isWholeChoice, withPick } from "../labels/picking.ts";
import { Page } from "../parts/layout.tsx";
import { Empty, Failure, Loaded, Loading } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { go, type Params } from "../route.ts";

/** A guess below this is accepted only by itself, and not with the rest. */
const LIKELY = 0.5;

export function LabelDocument({ source = "", id = "" }: Params) {
  const { link } = useDomain();
  const query = usePreview({ source, id });
  const back = (
    <a class="button" href={link("documents")}>
      All documents
    </a>
  );
  return (
    <Page fixed title={`Label ${id}`} note={source} actions={back}>
      <Loaded query={query} doing="Reading the document…">
        {({ preview, document }) =>
          document ? (
            <Labelling key={`${source}/${id}`} preview={preview} document={document} reload={query.refetch} />
          ) : (
            <Empty title="This is a sample from traffic">Correct its template’s rules to keep it.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function Labelling({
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
  const located = useLocated(address, fields);
  const suggested = useQuery({
    queryKey: [domain, "suggestions", address],
    queryFn: () => call(documentApi.suggestions.$get({ param })),
    gcTime: 0,
  });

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
    async mutationFn(isOverwriting: boolean) {
      const query = isOverwriting ? {} : { revision: String(draft.revision) };
      await call(documentApi.label.$put({ param, query, json: { ...document.label, fields } }));
      return nextToLabel(domain, document.source).catch(() => undefined);
    },
    onSuccess(next) {
      go(next ? link("label", next) : link("documents"));
      draft.discard();
      queries.invalidateQueries({ queryKey: [domain], refetchType: "none" });
      queries.invalidateQueries({ queryKey: [domain, "status"] });
      toast(next ? `Saved ${document.id}.` : `Saved ${document.id}. Every source has labels enough for a run.`);
    },
  });
  const canSave = Object.keys(fields).length > 0 && !save.isPending;

  function suggestionsFor(name: string): Suggestion[] {
    const found = own(suggested.data?.suggestions, name) ?? [];
    const named = properties.find((each) => each.name === name)!;
    const rest = isWholeChoice(named)
      ? choicesOf(named.columns[0]!)!.filter((choice) => choice !== found[0]?.label)
      : [];
    return [...found, ...rest.map((choice) => ({ label: choice, score: null, marks: [] }))].slice(0, 9);
  }
  function choose(value: unknown) {
    if (property) draft.set({ [property.name]: value });
    move(1);
  }
  function pick(picked: Picked) {
    if (!property || isWholeChoice(property)) return;
    const next = withPick(property, label, cursor, picked);
    if (property.columns[0]!.shape === "one") return choose(next.label);
    draft.set({ [property.name]: next.label });
    setCursor(next.cursor);
  }
  const bestFor = (name: string) => own(suggested.data?.suggestions, name)?.[0];
  const open = properties.filter(({ name }) => own(fields, name) === undefined);
  const likely = open.filter(({ name }) => bestFor(name) && (bestFor(name)!.score ?? 1) >= LIKELY);
  function acceptLikely() {
    if (likely.length === 0) return;
    draft.set(Object.fromEntries(likely.map(({ name }) => [name, bestFor(name)!.label])));
    const next = open.find((each) => !likely.includes(each));
    setActive(next ? properties.indexOf(next) : properties.length);
  }
  function accept() {
    if (!property) return canSave && save.mutate(false);
    if (label !== undefined) return move(1);
    if (!suggested.isPending) choose(bestFor(property.name)?.label);
  }
  useKeys({
    ...numberKeys(property ? suggestionsFor(property.name) : [], (suggestion) => choose(suggestion.label)),
    0: () => choose(null),
    a: acceptLikely,
    Enter: accept,
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    Backspace: () => property && draft.set({ [property.name]: undefined }),
    "/": () => panel.current?.querySelector<HTMLElement>(".active :is(input, select)")?.focus(),
    Escape: focus,
    "Ctrl+Enter": () => canSave && save.mutate(false),
  });

  const marks = [...located.marks, ...open.flatMap(({ name }) => bestFor(name)?.marks ?? [])];
  return (
    <div class="split">
      <DocumentView preview={preview} marks={marks} strong={marksIn(marks, property?.name)} onPick={pick}>
        <span class="muted">Click a value, or drag over a part of one.</span>
      </DocumentView>
      <section class="panel" aria-label="Label" ref={panel}>
        <div class="panel-body">
          {suggested.isPending && <Loading>Finding suggestions…</Loading>}
          <Failure error={suggested.error} retry={suggested.refetch} />
          <ol class="items">
            {properties.map((each, at) => (
              <LabelColumn
                key={each.name}
                property={each}
                label={own(fields, each.name)}
                suggestions={suggestionsFor(each.name)}
                problems={located.problems.filter(
                  ({ column }) => column === each.name || column.startsWith(`${each.name}.`),
                )}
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
            <Failure error="Somebody has changed this label since you opened it.">
              <button type="button" onClick={() => [draft.discard(), save.reset(), reload()]}>
                Take theirs
              </button>
              <button type="button" onClick={() => save.mutate(true)}>
                Replace it with mine
              </button>
            </Failure>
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
            <button type="button" class="primary" disabled={!canSave} onClick={() => save.mutate(false)}>
              {save.isPending ? "Saving…" : "Save and go on"}
            </button>
          </div>
        </footer>
      </section>
    </div>
  );
}
