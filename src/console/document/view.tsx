import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Mark, Preview } from "../../api/review.ts";
import { useDomain } from "../domain.ts";
import { hueOf } from "../parts/values.tsx";
import { Frame, type Picked } from "./frame.ts";
import { EMPTY_FRAME, SANDBOX } from "./sanitise.ts";

/** The id of the list of a document's texts, from which an input completes what is typed. */
export const TEXTS = "document-texts";

const OFFERED = { texts: 1000, length: 120 };

interface Props {
  preview: Preview;
  marks: Mark[];
  /** Those among the marks that stand out. The first is scrolled to. */
  strong: Mark[];
  onPick?: (picked: Picked) => void;
  children?: ComponentChildren;
}

export const marksIn = (marks: Mark[], name: string | undefined) =>
  marks.filter(({ key }) => key === name || key.startsWith(`${name}.`));

export function DocumentView({ preview, marks, strong, onPick, children }: Props) {
  const { schema } = useDomain();
  const [inner, setInner] = useState<Document>();
  const [withStyles, setWithStyles] = useState(true);
  const [isHidden, setHidden] = useState(false);
  const frame = useMemo(() => inner && new Frame(inner, preview, withStyles), [inner, preview, withStyles]);
  const texts = useMemo(() => textsOf(preview), [preview]);

  useLayoutEffect(() => {
    frame?.paint(marks.map((mark) => ({ ...mark, hue: hueOf(schema, mark.key), strong: strong.includes(mark) })));
  }, [frame, JSON.stringify([marks, strong])]);
  useLayoutEffect(() => setHidden(Boolean(frame && strong[0] && !frame.reveal(strong[0]))), [frame, strong[0]?.start]);
  usePicking(inner, frame, onPick);

  return (
    <section class="document" aria-label="Document">
      <header>
        <div class="row grow">{children}</div>
        {isHidden && withStyles && <span class="badge warn">Its styles hide this value</span>}
        <label class="check">
          <input type="checkbox" checked={withStyles} onChange={() => setWithStyles(!withStyles)} /> Its own styles
        </label>
      </header>
      <iframe
        title="The document, without scripts or remote content"
        sandbox={SANDBOX}
        srcdoc={EMPTY_FRAME}
        onLoad={({ currentTarget }) => setInner(currentTarget.contentDocument ?? undefined)}
      />
      {onPick && <datalist id={TEXTS}>{texts}</datalist>}
    </section>
  );
}

function usePicking(inner: Document | undefined, frame: Frame | undefined, onPick: Props["onPick"]): void {
  const latest = useRef(onPick);
  latest.current = onPick;
  useLayoutEffect(() => {
    if (!inner || !frame) return;
    const ending = new AbortController();
    const on = <Name extends keyof DocumentEventMap>(name: Name, listener: (event: DocumentEventMap[Name]) => void) =>
      inner.addEventListener(name, listener, { signal: ending.signal });
    on("mouseover", ({ target }) => latest.current && frame.hover(target as Element));
    on("mouseout", () => frame.hover(undefined));
    on("mouseup", ({ target, button, detail }) => {
      // The second click of a double one would go to the next column.
      const picked = latest.current && button === 0 ? frame.pick(target as Element) : undefined;
      if (picked && detail <= 1) latest.current?.(picked);
    });
    // Shortcuts work while the frame has the focus.
    on("keydown", (event) => dispatchEvent(new KeyboardEvent("keydown", event)) || event.preventDefault());
    return () => ending.abort();
  }, [inner, frame]);
}

function textsOf({ text, leaves }: Preview) {
  const texts = leaves
    .filter(([start, end]) => end - start <= OFFERED.length)
    .map(([start, end]) => text.slice(start, end));
  return [...new Set(texts)].slice(0, OFFERED.texts).map((each) => <option key={each} value={each} />);
}
