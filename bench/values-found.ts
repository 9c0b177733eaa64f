import { decodeHTML } from "entities";
import { judge } from "../src/pipeline/judge.ts";
import { figure } from "./report.ts";
import { RIVALS } from "./rivals.ts";
import { labelled, shows } from "./selectors.ts";

/** Shows that the rivals do the same job. They need only a text that holds the value; Gleaner needs the typed value. */
export async function valuesFound(arena, { name, schema, model }, pages) {
  const heat = { model, documents: pages };
  const cases = pages.flatMap((page, at) =>
    schema.columns.map((column) => ({ page, at, column, value: labelled(page, column) })).filter(({ value }) => value),
  );
  const percent = (isFound) => (cases.length ? `${figure((100 * cases.filter(isFound).length) / cases.length)}%` : "-");
  const row = {
    Corpus: name,
    Values: cases.length,
    "With a selector": percent(({ page, column }) => page.selectors.some((each) => each.column === column.key)),
    Gleaner: percent(({ page, column }) =>
      judge(schema, page.label, page.result).some((judged) => judged.column === column.key && judged.right > 0),
    ),
  };
  for (const [rival, heading] of Object.entries(RIVALS)) {
    const texts = await arena.read(heat, rival);
    row[heading] = percent(({ at, column, value }) =>
      texts[at][column.key]?.some((text) => shows(column, decodeHTML(text), value)),
    );
  }
  return row;
}
