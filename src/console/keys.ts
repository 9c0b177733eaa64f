import { useLayoutEffect, useRef } from "preact/hooks";

type Handlers = Partial<Record<string, () => void>>;

/**
 * Shortcuts by `event.key`, letters in either case, or "Ctrl+Enter". They keep out of the way of typing, and Enter still presses whichever
 * button or link has the focus, unless that is marked `data-passes-enter`.
 */
export function useKeys(handlers: Handlers): void {
  const latest = useRef(handlers);
  latest.current = handlers;
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const target = event.target instanceof Element ? event.target : undefined;
      if (event.defaultPrevented || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
      const withControl = event.ctrlKey || event.metaKey;
      const plain = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const key = withControl ? `Ctrl+${plain}` : plain;
      const isTyping = target?.closest("input, textarea, select") && !withControl && key !== "Escape";
      const isPressing = key === "Enter" && target?.closest("a, button:not([data-passes-enter]), summary");
      const handler = isTyping || isPressing ? undefined : latest.current[key];
      if (!handler) return;
      event.preventDefault();
      if (!event.repeat || key.startsWith("Arrow")) handler();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** The keys 1, 2, 3 and so on, for the items of a list. */
export const numberKeys = <T>(items: T[], choose: (item: T) => void): Handlers =>
  Object.fromEntries(items.map((item, at) => [String(at + 1), () => choose(item)]));
