// Finds the data in a page's scripts, without running them.
import { jsonrepair } from "jsonrepair";
import { isObject } from "../util/collections.ts";
import { matchAt } from "../util/text.ts";
import { decodeEntities } from "./parser.ts";

/** At worst, repairing takes time that grows with the square of the length. */
const MAX_REPAIRED = 200_000;
const MAX_DEPTH = 200;
/** A shorter literal is an option of some function. */
const MIN_LITERAL = 24;
/** An object or array with members, or a string for `JSON.parse`, that is assigned or passed. */
const LITERAL =
  /[=(]\s{0,40}(?=(?:\[\s*){0,3}\{\s*["'\w$@]{1,60}\s*["':-]|\[\s*(?:\[|["'\d]))|JSON\.parse\(\s*(?=["'])/g;
const OPENS_AS_JSON = /^[[{\s]*["\d]/;
const FLIGHT_ROW = /[\da-f]*:(?:T([\da-f]+),)?/y;

function strictly(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function repaired(json: string): unknown {
  try {
    return json.length > MAX_REPAIRED ? undefined : JSON.parse(jsonrepair(json));
  } catch {
    return undefined;
  }
}

/** A script that is one JSON value, perhaps in a comment, CDATA or an assignment. `isWhole` is false if some is lost. */
export function parseWrapped(script: string, mayRepair: boolean): { data: unknown; isWhole: boolean } {
  const unescaped = /^\W*?[[{]\s*&(?:quot|#34|#x22);/.test(script) ? decodeEntities(script) : script;
  const bare = unescaped.replace(/<!\[CDATA\[|\]\]>/g, "").replace(/[\n\r\t]/g, (space) => (mayRepair ? space : " "));
  const start = bare.search(/[[{]/);
  if (start < 0) return { data: undefined, isWhole: true };
  const end = Math.max(bare.lastIndexOf("}"), bare.lastIndexOf("]")) + 1;
  const json = bare.slice(start, end);
  const data = strictly(json.replace(/[\n\r\t]/g, " "));
  if (data !== undefined || !mayRepair) return { data, isWhole: data !== undefined };
  // A repair would close a value that was cut in two, so what follows the last comma is left out.
  const isWhole = end > start && !/["\w]/.test(bare.slice(end));
  const kept = isWhole ? json : bare.slice(start, scan(bare, start).lastComma);
  // Several values may follow each other.
  const mended = repaired(kept) ?? repaired(`[${kept}]`);
  return { data: mended, isWhole: isWhole && mended !== undefined };
}

/** Where the value that opens at `start` ends, if it does, and its last comma outside strings. */
function scan(text: string, start: number): { end?: number; lastComma: number } {
  let [depth, lastComma] = [0, start];
  for (let at = start; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"' || mark === "'") {
      for (at++; at < text.length && text[at] !== mark; at++) if (text[at] === "\\") at++;
      if (at >= text.length) break;
    } else if (mark === ",") lastComma = at;
    else if (mark === "[" || mark === "{") depth++;
    else if (mark === "]" || mark === "}") depth--;
    else continue;
    if (depth === 0) return { end: at + 1, lastComma };
  }
  return { lastComma };
}

/** The literals in a script, each under the name that it is given. Without repair, only those that are JSON. */
export function* literalsIn(script: string, mayRepair: boolean): Generator<[name: string, data: unknown]> {
  for (let match = matchAt(LITERAL, script, 0); match; ) {
    const start = match.index + match[0].length;
    const { end } = scan(script, start);
    if (end === undefined) return;
    const literal = end - start < MIN_LITERAL ? "" : script.slice(start, end);
    let data = OPENS_AS_JSON.test(literal) ? strictly(literal) : undefined;
    if (mayRepair && literal && !/\bfunction\b|=>/.test(literal)) data ??= repaired(literal);
    if (typeof data === "string") data = strictly(data);
    const name = /[\w$]+(?=\s*$)/.exec(script.slice(Math.max(0, match.index - 40), match.index))?.[0];
    if (data) yield [name ?? "item", data];
    match = matchAt(LITERAL, script, end);
  }
}

export const isNextPush = (script: string): boolean => /^[\s(]*self\.__next_[fs]\b/.test(script);

/** What Next.js pushes: the props of its components, and the JSON-LD that it would put into the page. */
export function pushedByNext(scripts: string[]): { linked: string[]; props: unknown[] } {
  const found = { linked: [] as string[], props: [] as unknown[] };
  const pushes = scripts.map((script) => strictly(script.slice(script.indexOf(".push(") + 6, script.lastIndexOf(")"))));
  const [flight, others] = [[] as string[], [] as unknown[]];
  for (const push of pushes.filter(Array.isArray)) {
    if (push[0] === 1) flight.push(String(push[1]));
    else others.push(["$", "script", null, push[1]]);
  }
  /** An element is `["$", type, key, props]`. Only the props of a component are data; those of a tag are the page. */
  const dataOf = (value: unknown, depth: number): unknown => {
    if (depth > MAX_DEPTH) return undefined;
    if (typeof value === "string") return value[0] === "$" ? /^\$(?:D(?=\d)|(?=\$))(.*)/s.exec(value)?.[1] : value;
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, dataOf(each, depth + 1)]));
    if (!Array.isArray(value)) return value;
    const [mark, type, , props] = value;
    if (mark !== "$" || !isObject(props)) return value.map((each) => dataOf(each, depth + 1));
    const { children, dangerouslySetInnerHTML: inner, className: _, style: __, ...rest } = props;
    const text = isObject(inner) ? inner.__html : children;
    if (props.type === "application/ld+json" && typeof text === "string" && text[0] !== "$") found.linked.push(text);
    else if (String(type)[0] === "$") found.props.push(dataOf(rest, depth + 1));
    dataOf(children, depth + 1);
    return undefined;
  };
  for (const row of [...others, ...flightRows(flight.join(""))]) {
    if (typeof row !== "string") found.props.push(dataOf(row, 0));
    else if (/^[[{].*"@context"/s.test(row)) found.linked.push(row);
    else found.props.push({ text: row });
  }
  return found;
}

/** React's stream has a row for each line, but a text row runs for a number of bytes. */
function* flightRows(stream: string): Generator<unknown> {
  for (let at = 0; at < stream.length; ) {
    const opening = matchAt(FLIGHT_ROW, stream, at);
    const start = at + (opening?.[0].length ?? 0);
    if (opening?.[1]) {
      const bytes = Number.parseInt(opening[1], 16);
      if (bytes > 3 * (stream.length - start)) return;
      const { read, written } = new TextEncoder().encodeInto(stream.slice(start, start + bytes), new Uint8Array(bytes));
      at = start + read;
      if (written === bytes) yield stream.slice(start, at);
    } else {
      at = stream.indexOf("\n", start) + 1 || stream.length;
      if (/[[{]/.test(stream[start] ?? "")) yield strictly(stream.slice(start, at));
    }
  }
}
