// A mail is a list of blocks. A sender's habits decide the markup, or the plain text, that each becomes.
// In a text, **this** is emphasised, [[this]] is a link and ~~this~~ is struck out.

/** A cell is a text or several lines. */
type Cell = string | string[];
export type Block =
  | { heading: string; level?: number }
  | { text: Cell; isSmall?: boolean }
  | { pairs: [label: string, value: Cell][]; isSum?: boolean }
  | { rows: Cell[][]; header?: string[] }
  | { group: Block[] }
  | { fixed: string[] };

const linesOf = (cell: Cell) => [cell].flat().filter(Boolean);
export const labelled = (label: string, value: string, colon = ":") =>
  `${label}${/[#.°º№]$/.test(label) ? "" : colon} ${value}`;

function inline(sender, text: string): string {
  const strong = sender.pick("emphasis", [
    "<b>$1</b>",
    "<strong>$1</strong>",
    '<span style="font-weight:bold">$1</span>',
    "<span>$1</span>",
    "$1",
  ]);
  return text
    .replaceAll("&", "&amp;")
    .replace(/\*\*(.+?)\*\*/g, strong)
    .replace(/~~(.+?)~~/g, '<span style="text-decoration:line-through">$1</span>')
    .replace(/\[\[(.+?)\]\]/g, `<a href="https://${sender.host}/c">$1</a>`);
}

export function toHtml(sender, blocks: Block[], preheader: string): string {
  const { pick, has } = sender;
  const skin = pick("skin", "tables|tables|tables|divs|bare");
  const css = (role: string) =>
    has("classes", 0.4) ? ` class="${pick(`class ${role}`, `${role}|content|mcnText|col|x_${role}|pad|txt`)}"` : "";
  const cellOf = (cell: Cell) => {
    const lines = linesOf(cell).map((line) => inline(sender, line));
    const tag = pick("lines", "br|br|div|p|tr");
    if (tag === "br" || lines.length < 2) return lines.join("<br>");
    return tag === "tr"
      ? table(lines.map((line) => `<tr><td>${line}</td></tr>`))
      : lines.map((line) => `<${tag}>${line}</${tag}>`).join("");
  };
  const table = (rows: string[]) =>
    `<table width="100%" cellpadding="0" role="presentation">\n${rows.join("\n")}\n</table>`;
  const row = (cells: Cell[], tag = "td") =>
    `<tr>${cells.map((cell) => `<${tag}${css("cell")}>${cellOf(cell)}</${tag}>`).join(has("spacers", 0.25) ? '<td width="8">&nbsp;</td>' : "")}</tr>`;
  const stack = (parts: string[]) =>
    skin === "tables"
      ? table(
          parts.map(
            (part) => `<tr><td${css("row")}>${has("nesting") ? table([`<tr><td>${part}</td></tr>`]) : part}</td></tr>`,
          ),
        )
      : parts.map((part) => (skin === "divs" ? `<div${css("section")}>${part}</div>` : part)).join("\n");
  const paragraph = (html: string, style = "") => {
    const tag = skin === "bare" ? "p" : pick("paragraph", "p|div|span|font");
    return `<${tag}${css("text")}${style && ` style="${style}"`}>${html}</${tag}>`;
  };
  const grid = (rows: Cell[][], header?: string[]) => {
    const head = header ? [has("th") ? row(header, "th") : row(header.map((text) => text && `**${text}**`))] : [];
    if (skin === "divs" && has("div grid"))
      return [...(header ? [header] : []), ...rows]
        .map((cells) => `<div style="display:flex">${cells.map((cell) => `<div>${cellOf(cell)}</div>`).join("")}</div>`)
        .join("\n");
    const all = [...head, ...rows.map((cells) => row(cells))];
    return has("table a row", 0.25) ? all.map((each) => table([each])).join("\n") : table(all);
  };
  function pairs(all: [string, Cell][], isSum: boolean) {
    const colon = pick("colon", ":|:|");
    const style = isSum
      ? pick("sums", "cells|cells|cells|cells|inline")
      : pick("pairs", "cells|cells|inline|inline|stacked|across|header");
    const label = (text: string, mark = colon) =>
      has("bold labels") ? `**${labelled(text, "", mark).trim()}**` : labelled(text, "", mark).trim();
    if (style === "inline")
      return paragraph(cellOf(all.map(([name, value]) => `${label(name, ":")} ${linesOf(value).join(", ")}`)));
    const stacked = all.map(([name, value]) => [label(name), ...linesOf(value)]);
    if (style === "stacked") return grid(stacked.map((cell) => [cell]));
    if (style === "across" && all.length <= 4) return grid([stacked]);
    if (style === "header" && all.length <= 4)
      return grid(
        [all.map(([, value]) => value)],
        all.map(([name]) => name),
      );
    return grid(all.map(([name, value]) => [label(name), value]));
  }
  function write(block): string {
    if (block.group) return stack(block.group.map(write));
    if (block.pairs) return pairs(block.pairs, block.isSum);
    if (block.rows) return grid(block.rows, block.header);
    if (block.fixed) return `<pre>${block.fixed.join("\n")}</pre>`;
    if (!block.heading) return paragraph(cellOf(block.text), block.isSmall ? "font-size:11px;color:#888" : "");
    const [text, level] = [inline(sender, block.heading), block.level ?? 3];
    return has("heading tags")
      ? `<h${level}>${text}</h${level}>`
      : paragraph(text, `font-size:${30 - 4 * level}px;font-weight:bold`);
  }
  const hidden = has("preheader")
    ? `<div style="display:none;max-height:0">${inline(sender, preheader)}${"&zwnj;&nbsp;".repeat(9)}</div>`
    : "";
  const logo = `<a href="https://${sender.host}/"><img src="https://${sender.host}/logo.png" alt="${sender.brand}"></a>`;
  const body = stack([logo, ...blocks.map(write)]);
  return `<!DOCTYPE html><html><head><meta name="viewport" content="width=device-width"></head><body>${hidden}${skin === "tables" ? `<center>${stack([body])}</center>` : body}</body></html>`;
}

const bare = (text: string) => text.replace(/~~.+?~~ ?|\*\*|\[\[|\]\]/g, "");

export function toText(sender, blocks: Block[]): string {
  const { pick, has } = sender;
  function columns(rows: Cell[][]) {
    const cells = rows.map((row) => row.map((cell) => linesOf(cell).map(bare)));
    const width = (at: number) => Math.max(...cells.flatMap((row) => row[at] ?? []).map(({ length }) => length), 0);
    const joint = (text: string, at: number) => (has("tabs", 0.2) ? `${text}\t` : text.padEnd(width(at) + 3));
    return cells.flatMap((row) =>
      Array.from({ length: Math.max(...row.map(({ length }) => length)) }, (_, line) =>
        row
          .map((cell, at) => joint(cell[line] ?? "", at))
          .join("")
          .trimEnd(),
      ),
    );
  }
  function write(block): string[] {
    if (block.group) return block.group.flatMap(write);
    if (block.fixed) return block.fixed;
    if (block.rows) return columns([...(block.header ? [block.header] : []), ...block.rows]);
    if (block.heading) return [bare(block.heading), ...(has("rules") ? [pick("rule", "-|=|*").repeat(40)] : [])];
    if (!block.pairs) return linesOf(block.text).map(bare);
    if (has("aligned pairs"))
      return columns(block.pairs.map(([name, value]) => [labelled(name, "", pick("colon", ":|:|")).trim(), value]));
    return block.pairs.map(([name, value]) => bare(labelled(name, linesOf(value).join(", "))));
  }
  return blocks.map((block) => write(block).join("\n")).join("\n\n");
}
