import type { ComponentChildren } from "preact";
import { toast } from "./toasts.tsx";

export function CopyButton({ text, children }: { text: string; children: ComponentChildren }) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied.");
    } catch {
      toast("The browser does not allow copying here. Select the text instead.");
    }
  }
  return (
    <button type="button" class="small" onClick={copy}>
      {children}
    </button>
  );
}
