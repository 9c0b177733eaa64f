import { useState } from "preact/hooks";
import type { Mark } from "../../api/review.ts";
import { own } from "../../util/collections.ts";
import type { Picked } from "../document/frame.ts";
import { useLocated, usePreview } from "../document/stored.ts";
import { DocumentView } from "../document/view.tsx";
import { useDomain } from "../domain.ts";
import { LabelEditor } from "../labels/editor.tsx";
import { cursorAfter, withPick, withPlace } from "../labels/picking.ts";
import { Page, submitted } from "../parts/layout.tsx";
import { Loaded } from "../parts/states.tsx";
import { go, type Params } from "../route.ts";
import { type Correction, type Subject, useCorrection } from "../rules/correction.ts";
import { RulePanel } from "../rules/panel.tsx";
import { WithSubject } from "../rules/subject.tsx";

export function EditRule({ source = "", sample, property = "", from }: Params) {
  const { link } = useDomain();
  const back = from === "queue" ? link("queue") : link("templates", { source, sample });
  return (
    <Page fixed title={`The rule for ${property}`} note={source}>
      <WithSubject source={source} sample={sample} property={property}>
        {(subject) => <Editing key={`${source}/${property}`} subject={subject} back={back} />}
      </WithSubject>
    </Page>
  );
}

/** Sets an entry, or with `undefined` removes it. */
function withEntry<V>(record: Record<string, V>, key: string, value: V | undefined): Record<string, V> {
  const others = Object.entries(record).filter(([other]) => other !== key);
  return Object.fromEntries(value === undefined ? others : [...others, [key, value]]);
}

function Editing({ subject, back }: { subject: Subject; back: string }) {
  const { source, template, property } = subject;
  const correction = useCorrection(subject, () => go(back));
  const { change, effect, propose } = correction;
  const [id, setId] = useState(template.samples[0]!.id);
  const [cursor, setCursor] = useState(cursorAfter(undefined));
  /** The person's own labels. Those of a chosen option make way for them. */
  const labels = change?.chosen ? {} : (change?.labels ?? {});
  const label = own(labels, id);
  const present = own(template.samples.find((each) => each.id === id)?.fields, property.name);
  const read = change ? (label ?? effect.data?.samples.find((each) => each.id === id)?.label) : present;
  const places = change?.chosen ? {} : (change?.places ?? {});
  const { marks } = useLocated({ source, id }, { [property.name]: read }, own(change?.places, id));

  /** Without `clicked`, a value that is read now is meant where it is read. */
  function setLabel(value: unknown, clicked?: Mark[]) {
    const [nextLabels, nextPlaces] = [withEntry(labels, id, value), withEntry(places, id, clicked)];
    const { selectors } = change ?? {};
    propose(
      Object.keys(nextLabels).length || selectors ? { selectors, labels: nextLabels, places: nextPlaces } : undefined,
    );
  }
  function pick(picked: Picked) {
    const next = withPick(property, label, cursor, picked);
    setLabel(next.label, withPlace(own(places, id) ?? [], property, cursor, picked));
    setCursor(next.cursor);
  }
  function show(sample: string) {
    setId(sample);
    setCursor(cursorAfter(own(labels, sample)));
  }
  const cancel = (
    <a class="button" href={back}>
      Cancel
    </a>
  );
  return (
    <div class="split even">
      <div class="stack fill-height">
        <Loaded query={usePreview({ source, id })}>
          {({ preview }) => (
            <DocumentView preview={preview} marks={marks} strong={marks} onPick={pick}>
              <select aria-label="Sample" value={id} onChange={(event) => show(event.currentTarget.value)}>
                {template.samples.map((each) => (
                  <option key={each.id}>{each.id}</option>
                ))}
              </select>
              <span class="muted">Click the right place.</span>
            </DocumentView>
          )}
        </Loaded>
      </div>
      <RulePanel subject={subject} correction={correction} actions={cancel} onSample={show}>
        <div class="row spread">
          <h3>Or its value in this sample</h3>
          <div class="row">
            {present != null && (
              <button type="button" class="small" onClick={() => setLabel(present)}>
                As it is now
              </button>
            )}
            <button
              type="button"
              class="small"
              aria-pressed={label === null}
              onClick={() => setLabel(label === null ? undefined : null)}
            >
              Absent here
            </button>
          </div>
        </div>
        <LabelEditor
          property={property}
          label={label}
          cursor={cursor}
          onChange={(value) => setLabel(value, value === undefined ? undefined : own(places, id))}
          onCursor={setCursor}
        />
        <h3>Or a CSS selector</h3>
        <Selectors subject={subject} correction={correction} />
      </RulePanel>
    </div>
  );
}

function Selectors({ subject: { property }, correction }: { subject: Subject; correction: Correction }) {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const given = Object.entries(typed).filter(([, selector]) => selector.trim());
  return (
    <form class="row top" onSubmit={submitted(() => correction.propose({ selectors: Object.fromEntries(given) }))}>
      <div class="stack tight grow">
        {property.columns.map(({ key, name, shape }) => (
          <input
            key={key}
            class="code"
            aria-label={`CSS selector for ${key}`}
            placeholder={shape === "cell" ? `${name} of every row` : "main h1"}
            spellcheck={false}
            value={own(typed, key) ?? ""}
            onInput={(event) => setTyped({ ...typed, [key]: event.currentTarget.value })}
          />
        ))}
      </div>
      <button type="submit" disabled={given.length === 0}>
        Try
      </button>
    </form>
  );
}
