// A PDF's text with its lines and columns. A PDF only places pieces of text, in any order, so lines are found by position.
import { extractTextItems, getDocumentProxy, type StructuredTextItem } from "unpdf";
import { GleanerError } from "../util/errors.ts";

const MAX_PAGES = 50;
/** In units of the font's size: how far pieces of one line may differ in height, and the gaps that part words and cells. */
const GAP = { line: 0.4, word: 0.12, cell: 0.9 };

/** Plain text in which a tab parts cells. */
export async function readPdf(bytes: Uint8Array): Promise<string> {
  const pages = await piecesOf(bytes).catch((error) => {
    if (error instanceof GleanerError) throw error;
    throw new GleanerError(
      "binary_document",
      `The PDF ${error?.name === "PasswordException" ? "needs a password" : "is damaged"}.`,
    );
  });
  const text = pages.flatMap(linesOf).map(joined).join("\n");
  if (!text) throw new GleanerError("empty_document", "The PDF holds no text, as a scan does not.");
  return text;
}

async function piecesOf(bytes: Uint8Array): Promise<StructuredTextItem[][]> {
  // PDF.js takes the bytes away from whoever gave them, and would print its remarks among the results.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages <= MAX_PAGES) return (await extractTextItems(pdf)).items;
    throw new GleanerError("document_too_large", `The PDF has ${pdf.numPages} pages; the limit is ${MAX_PAGES}.`);
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function linesOf(page: StructuredTextItem[]): StructuredTextItem[][] {
  const lines: StructuredTextItem[][] = [];
  for (const piece of page.filter(({ str }) => str.trim()).sort((a, b) => b.y - a.y)) {
    const first = lines.at(-1)?.[0];
    if (first && first.y - piece.y <= GAP.line * Math.max(first.fontSize, piece.fontSize)) lines.at(-1)!.push(piece);
    else lines.push([piece]);
  }
  return lines.map((line) => line.sort((a, b) => a.x - b.x));
}

function joined(line: StructuredTextItem[]): string {
  const pieces = line.map(({ str, x, fontSize }, at) => {
    const before = line[at - 1];
    if (!before) return str;
    // Bold type is often the same text printed twice.
    if (before.str === str && x - before.x < GAP.word * fontSize) return "";
    const gap = (x - before.x - before.width) / fontSize;
    return (gap > GAP.cell ? "\t" : gap > GAP.word ? " " : "") + str;
  });
  return pieces.join("");
}
