// What a mail states in schema.org, as columns and rows. A column's concept names the properties that hold it, at any depth.
import { type Document, isLeaf, type Node, type Span, spanOf, textOf } from "../../document/tree.ts";
import type { Findings, Found } from "../../rules/apply.ts";
import { valueKey } from "../../rules/locate.ts";
import { type Column, isSpanColumn, type Property, type Schema } from "../../schema/columns.ts";
import { groupBy, maxBy, sum, topBy } from "../../util/collections.ts";
import { squeeze } from "../../util/squeeze.ts";
import { annotatorOf, findMentions, isLink, strictTypeOf } from "../../values/index.ts";
import { CONCEPTS } from "./concepts.ts";
import { conceptOf } from "./meaning.ts";

const CONFIDENCE = 0.98;
/** An item must state this share of a schema's columns, or of a row's cells, to be one of its kind. */
const NEEDED = { columns: 0.5, cells: 0.75 };
/** The members that hold the value of an entity, best first. */
const HOLDERS = ["iataCode", "name", "price", "value"];

type Row = Map<string, Span>;

/** Replaces what was inferred from a mail's text by what its markup states, unless the text gave fuller rows. */
export function withStated(schema: Schema, document: Document, inferred: Findings): Findings {
  const items = document.nodes
    .filter(({ parent }) => parent?.tag === "json-ld")
    .filter((item) => fits(schema, document, item));
  if (!items.length) return inferred;
  const code = schema.columns.find(({ shape, format }) => shape === "one" && annotatorOf(format).identifies);
  const [own, other] = groupBy(items, (item) => code && spansFor(code, document, item)[0]?.text).values();
  const findings = {
    ...inferred,
    values: new Map(inferred.values),
    rows: new Map(inferred.rows),
    holdsSeveral: other !== undefined,
  };
  const entities = new Map(
    schema.properties
      .filter(hasRows)
      .map((property) => [property, own!.flatMap((item) => rowEntities(property, document, item))]),
  );
  for (const [{ name, columns }, nodes] of entities) {
    // There is a reservation for each passenger, and each repeats the flight.
    const rows = distinct(
      nodes.map((node) => new Map([...rowOf(columns, document, node)].filter(([, span]) => isLocal(span)))),
      (row) => [...row.values()].map(valueKey).join(),
    );
    const cellsIn = (some: { size: number }[]) => sum(some, ({ size }) => size);
    if (rows.length && (other || cellsIn(rows) >= cellsIn(inferred.rows.get(name) ?? [])))
      findings.rows.set(
        name,
        rows.map((row) => new Map([...row].map(([key, span]) => [key, found(span)]))),
      );
  }
  const inRows = new Set(
    [...entities].flatMap(([{ columns }, nodes]) =>
      nodes.flatMap((node) => [...rowOf(columns, document, node).values()].map((span) => span.node)),
    ),
  );
  for (const column of schema.columns.filter((each) => each.shape !== "cell" && isSpanColumn(each))) {
    const spans = distinct(
      own!.flatMap((item) => spansFor(column, document, item)).filter(({ node }) => !inRows.has(node)),
      valueKey,
    );
    if (spans.length)
      findings.values.set(column.key, spans.slice(0, column.shape === "one" ? 1 : undefined).map(found));
  }
  return findings;
}

const hasRows = ({ columns }: Property) => columns[0]!.shape === "cell";
const found = (span: Span): Found => ({ span, confidence: CONFIDENCE, origin: "inferred", conventions: {} });
const distinct = <T>(items: T[], keyOf: (item: T) => string) =>
  [...groupBy(items, keyOf).values()].map(([first]) => first!);

/** A train's reservation has a code, a passenger and times, but its rows are no flights. */
function fits(schema: Schema, document: Document, item: Node): boolean {
  const columns = schema.columns.filter(isSpanColumn);
  const stated = columns.filter((column) => spansFor(column, document, item).length);
  const isOfOtherRows = (property: Property) =>
    2 * property.columns.filter((column) => stated.includes(column)).length > property.columns.length &&
    !rowEntities(property, document, item).length;
  return (
    stated.length > 1 &&
    stated.length >= NEEDED.columns * columns.length &&
    !schema.properties.filter(hasRows).some(isOfOtherRows)
  );
}

/** The smallest entities that state a whole row. */
function rowEntities(property: Property, document: Document, node: Node): Node[] {
  if (rowOf(property.columns, document, node).size < NEEDED.cells * property.columns.length) return [];
  const inner = node.children.flatMap((child) => rowEntities(property, document, child));
  return inner.length ? inner : [node];
}

function rowOf(columns: Column[], document: Document, entity: Node): Row {
  return new Map(
    columns.flatMap((column) =>
      spansFor(column, document, entity)
        .slice(0, 1)
        .map((span) => [column.key, span]),
    ),
  );
}

/** A column's values within an entity: those of its best property, from the members that are nearest. */
function spansFor(column: Column, document: Document, entity: Node): Span[] {
  const concept = conceptOf(column);
  const properties = [column.path.at(-1)!, ...((concept && CONCEPTS[concept]!.properties?.split(" ")) || [])];
  const members = membersOf(entity);
  for (const property of properties.map(squeeze)) {
    const spans = topBy(
      members.filter(({ name }) => squeeze(name) === property),
      ({ depth }) => -depth,
    ).flatMap((member) => spanIn(column, document, member) ?? []);
    if (spans.length) return spans;
  }
  return [];
}

const membersOf = ({ children }: Node): Node[] =>
  children.flatMap((child) => (isLeaf(child) ? [] : [child, ...membersOf(child)]));

function spanIn(column: Column, document: Document, member: Node): Span | undefined {
  if (isLink(column))
    return member.link ? { node: member, start: member.start, end: member.start, text: member.link } : undefined;
  const [leaf] = member.children;
  if (!leaf || !isLeaf(leaf)) {
    const holders = HOLDERS.flatMap((name) => membersOf(member).filter((each) => each.name === name));
    return holders.map((holder) => spanIn(column, document, holder)).find(Boolean);
  }
  const type = strictTypeOf(column);
  if (!type) return spanOf(document, leaf);
  const span = spanOf(document, leaf);
  // A flight's number may leave its airline to a member beside it.
  const airline =
    member.name === "flightNumber" &&
    /^\d+$/.test(span.text) &&
    member.parent!.children.find(({ name }) => name === "airline" || name === "provider");
  const designator = airline ? airline.children.find(({ name }) => name === "iataCode") : undefined;
  const text = (designator ? textOf(document, designator) : "") + span.text;
  const mention = maxBy(findMentions(type, text, document.context), ({ strength }) => strength);
  return mention && { ...span, text, mention };
}

/** A moment in UTC does not say what the clocks at a stop show. */
const isLocal = ({ text, mention }: Span) => mention?.type === "date-time" || !/T[\d:.]+Z$/.test(text);
