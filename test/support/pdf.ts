const LINES_A_PAGE = 70;

/** A PDF that shows a plain text. Each cell is placed by itself, and column after column, as real writers may do. */
export function pdfOf(text: string): Buffer {
  const lines = text.replaceAll("\t", "    ").replaceAll("€", "\x80").replaceAll("\u202f", " ").split("\n");
  const pages = Array.from({ length: Math.ceil(lines.length / LINES_A_PAGE) }, (_, page) =>
    lines
      .slice(page * LINES_A_PAGE, (page + 1) * LINES_A_PAGE)
      .flatMap((line, row) =>
        [...line.matchAll(/[^ ]+(?: [^ ]+)*/g)].map(({ 0: cell, index }) => ({ cell, index, row })),
      )
      .sort((a, b) => a.index - b.index)
      .map(
        ({ cell, index, row }) =>
          `BT /F 8 Tf ${20 + 4.8 * index} ${800 - 11 * row} Td (${cell.replace(/[()\\]/g, "\\$&")}) Tj ET`,
      )
      .join("\n"),
  );
  const font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>";
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Kids[${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(" ")}]/Count ${pages.length}>>`,
    ...pages.flatMap((content, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 1400 842]/Contents ${4 + 2 * at} 0 R/Resources${font}>>`,
      `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    ]),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`,
    "latin1",
  );
}
