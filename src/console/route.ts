// The address after "#" says what is shown, as in #/templates?domain=jobs&source=example.com.
import { useEffect, useState } from "preact/hooks";

export type Params = Partial<Record<string, string>>;

export function href(view: string, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `#/${view}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export function go(address: string): void {
  location.hash = address;
}

/** Reads a value anew whenever the window has the event. */
export function useWindowValue<T>(event: string, read: () => T): T {
  const [, setSeen] = useState(read);
  useEffect(() => {
    const update = () => setSeen(read());
    addEventListener(event, update);
    update();
    return () => removeEventListener(event, update);
  }, [event]);
  return read();
}

export function useRoute(): { view: string; params: Params } {
  const [, view = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(useWindowValue("hashchange", () => location.hash)) ?? [];
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}
