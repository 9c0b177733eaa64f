import { useWindowValue } from "../route.ts";

const SHOWN_MS = 6000;

let message = "";
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says that something has been done. Errors are shown where they arose, and stay. */
export function toast(text: string): void {
  message = text;
  dispatchEvent(new Event("toast"));
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), SHOWN_MS);
}

export function Toasts() {
  const text = useWindowValue("toast", () => message);
  return (
    <div class="toasts" role="status">
      {text && <p>{text}</p>}
    </div>
  );
}
