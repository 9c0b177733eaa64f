// Adds `<meta>`, microdata, JSON-LD and state to the tree, where they compete as ordinary fields. A page may hold
// megabytes of them, so all but the opening is put off until a label or a rule needs it.
import { LIMITS } from "../schema/limits.ts";
import type { Warning } from "../schema/result.ts";
import { sum } from "../util/collections.ts";
import { lazy } from "../util/text.ts";
import type { Entry, Head } from "./attributes.ts";
import type { TreeBuilder } from "./builder.ts";
import { JsonWriter } from "./json-writer.ts";
import { isNextPush, literalsIn, parseWrapped, pushedByNext } from "./scripts.ts";
import { Flag } from "./tree.ts";

/** How much is read at once. A page that shows next to nothing has its record in its state. */
const OPENING = { linked: 1500, state: 500, stateOfShell: 4000, scriptLength: 1_000_000, pushedLength: 50_000 };
const SHELL_LENGTH = 1000;
const ASSIGNMENT = /^\s*(?:window\.|self\.|var |let |const )[\w$.]{1,60}\s*=\s*(?=\{\s*")/;
const STATES_DATA = /^[^(]{0,200}?(?:=\s*(?:\[\s*[[{]\s*["\d]|\{\s*"|JSON\.parse)|dataLayer\.push\(\s*\{\s*")/;
const CODE = /^$|script|module/i;

/** The tags of the blocks under the head that may be put off. The last two are never read at once. */
const BLOCKS = ["json-ld", "json", "script", "attribute"];

const SKIPPED: Warning = { code: "skipped", message: "Some of the page's embedded JSON is broken, and was left out." };
const TOO_MUCH: Warning = {
  code: "limit_reached",
  message: `Some embedded data was left out: it nests too deeply, or lies past the limit of ${LIMITS.nodes} nodes.`,
};

function writeEntries(tag: string, entries: Entry[], builder: TreeBuilder, writer: JsonWriter): void {
  for (const { name, content, offset, classes = "", details } of entries) {
    if (builder.nodes.length >= LIMITS.nodes - 2) return;
    builder.offset = offset;
    builder.block(tag, Flag.embedded, (node) => {
      node.classes = classes;
      writer.write(name, content, 0, details);
    });
  }
}

export function readMetas({ metas, links }: Head, builder: TreeBuilder): Warning[] {
  const writer = new JsonWriter(builder);
  writeEntries("meta", metas, builder, writer);
  writeEntries("link", links, builder, writer);
  return writer.hasLost ? [TOO_MUCH] : [];
}

/** Reads the data in scripts, whole or only its opening. Says which tags' blocks are still unread. */
export function readScripts(
  head: Head,
  builder: TreeBuilder,
  isWhole: boolean,
): { unread: string[]; warnings: Warning[] } {
  const writer = new JsonWriter(builder);
  const warnings = new Set<Warning>();
  const isShell = builder.nodes[1]!.end < SHELL_LENGTH;
  const writeBlock = (tag: string, offset: number, key: string, data: unknown) => {
    builder.offset = offset;
    if (builder.nodes.length < LIMITS.nodes - 2) builder.block(tag, Flag.embedded, () => writer.write(key, data));
  };
  const mayParse = (length: number) => {
    writer.hasPutOff ||= !isWhole && (writer.valuesLeft <= 0 || length > OPENING.scriptLength);
    return !writer.hasPutOff;
  };
  const writeJson = (tag: string, { text, offset }: { text: string; offset: number }) => {
    if (!mayParse(text.length)) return;
    const parsed = parseWrapped(text, true);
    if (!parsed.isWhole) warnings.add(SKIPPED);
    writeBlock(tag, offset, "item", parsed.data);
  };
  const outcome = (unread: string[]) => ({ unread, warnings: [...warnings, ...(writer.hasLost ? [TOO_MUCH] : [])] });

  const pushes = head.scripts.filter(({ text }) => isNextPush(text));
  const pushed = lazy(() => pushedByNext(pushes.map(({ text }) => text)));
  if (!isWhole) writer.valuesLeft = OPENING.linked;
  for (const script of head.scripts) if (/ld\+json/i.test(script.type)) writeJson("json-ld", script);
  // Next.js mostly pushes the JSON-LD that the page has already.
  if (builder.current.children.at(-1)?.tag !== "json-ld" && pushes.some(({ text }) => /ld\+json|@context/.test(text)))
    for (const text of pushed().linked) writeJson("json-ld", { text, offset: pushes[0]!.offset });
  if (writer.hasPutOff) return outcome(BLOCKS);

  if (!isWhole) writer.valuesLeft = isShell ? OPENING.stateOfShell : OPENING.state;
  const [stating, others]: [Head["scripts"], Head["scripts"]] = [[], []];
  for (const script of head.scripts) {
    const { type, text, offset } = script;
    if (/ld\+json/i.test(type) || isNextPush(text)) continue;
    if (/json/i.test(type)) writeJson("json", script);
    else if (ASSIGNMENT.test(text) && mayParse(text.length)) {
      const { data } = parseWrapped(text, false);
      writeBlock("json", offset, "item", data);
      if (data === undefined) stating.push(script);
    } else if (CODE.test(type)) (STATES_DATA.test(text) ? stating : others).push(script);
  }
  const writeLiterals = (tag: string, { text, offset }: Head["scripts"][number]) => {
    for (const [name, data] of mayParse(text.length) ? literalsIn(text, tag === "script") : [])
      writeBlock(tag, offset, name, data);
  };
  for (const script of stating) writeLiterals("json", script);
  // What is pushed mostly repeats what the page shows, at several times its length.
  if (
    pushes.length &&
    mayParse(isShell || sum(pushes, ({ text }) => text.length) < OPENING.pushedLength ? 0 : Infinity)
  )
    writeBlock("json", pushes[0]!.offset, "item", pushed().props);
  if (!isWhole) return outcome(BLOCKS.slice(writer.hasPutOff ? 1 : 2));

  for (const script of others) writeLiterals("script", script);
  writeEntries("attribute", head.captions, builder, writer);
  return outcome([]);
}
