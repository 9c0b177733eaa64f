import { Gap, type TreeBuilder } from "./builder.ts";

/** Lines are the nodes of plain text. A tab or a run of spaces parts a line into cells, as it does for the eye. */
export function readPlainText(text: string, builder: TreeBuilder): void {
  for (const line of text.split(/[\r\n]+/)) {
    if (!line.trim()) continue;
    builder.block("p", 0, () => {
      // "EY  289" is one padded value, whereas "TK1  0505" is two.
      for (const cell of line.replace(/(?<=\b\p{Lu}{2}) {2,3}(?=\d{1,3}\b(?![:.]))/gu, " ").split(/\s{2,}|\t/)) {
        builder.separate(Gap.space);
        builder.write(cell);
      }
    });
  }
}
