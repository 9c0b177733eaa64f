// A stranger's markup passes three guards: this sanitiser, a sandbox without scripts, and a policy that loads nothing.
import createPurifier from "dompurify";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'";

export const EMPTY_FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><body></body>`;

/** No `allow-scripts`. The console reaches into the frame, and nothing in the frame can act. */
export const SANDBOX = "allow-same-origin";

const purifier = createPurifier();

// A link can be a column's value, so it is kept as inert data.
purifier.addHook("afterSanitizeAttributes", (element) => {
  for (const name of ["href", "src"]) {
    const link = element.getAttribute(name);
    if (link === null || (element.localName === "img" && link.startsWith("data:image/"))) continue;
    element.removeAttribute(name);
    element.setAttribute("data-link", link);
  }
});

/** The document's `<html>`, in a document that has no window and so loads nothing. */
export function sanitise(html: string, withStyles: boolean): Element {
  const media = ["audio", "video", "source", "track", "canvas", "map", "area"];
  const controls = ["form", "input", "button", "select", "datalist", "textarea", "dialog", "details", "summary"];
  return purifier.sanitize(html, {
    USE_PROFILES: { html: true },
    WHOLE_DOCUMENT: true,
    RETURN_DOM: true,
    ADD_TAGS: ["gleaner-text"],
    FORBID_TAGS: [...media, ...controls, "title", "template", "marquee", ...(withStyles ? [] : ["style"])],
    ADD_FORBID_CONTENTS: ["select", "datalist", "textarea", "object", "canvas", "map"],
    FORBID_ATTR: [
      "srcset",
      "background",
      "poster",
      "tabindex",
      "popover",
      "inert",
      ...(withStyles ? [] : ["style", "hidden", "color", "bgcolor"]),
    ],
  }) as Element;
}
