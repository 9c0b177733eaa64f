import { Gap, type TreeBuilder } from "./builder.ts";

/** Spaces that only push a small number to the right of its field, behind a code or a unit: `No  12`, `EUR   5`. */
const PADDING = /(?<=(?<!\S)\p{L}{2,3}) {2,3}(?=\d{1,3}(?!\S))/gu;

/** Lines are the nodes of plain text. A tab or a run of spaces parts a line into cells, as it does for the eye. */
export function readPlainText(text: string, builder: TreeBuilder): void {
  for (const line of text.split(/[\r\n]+/)) {
    if (!line.trim()) continue;
    builder.block("p", 0, () => {
      for (const cell of line.replace(PADDING, " ").split(/\s{2,}|\t/)) {
        builder.separate(Gap.space);
        builder.write(cell);
      }
    });
  }
}
