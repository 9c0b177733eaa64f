// What a rule's samples showed, which is what the checks take for usual.

import { type Document, Flag, type Node, nodesByPath, type Span } from "../../document/tree.ts";
import type { Column } from "../../schema/columns.ts";
import { isStrong, mentionsIn } from "../../template/mentions.ts";
import { holdsData } from "../../template/personal.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { spread, tally } from "../../util/collections.ts";
import type { Match } from "../match.ts";
import type { Baseline } from "../rule.ts";
import { learnCopies } from "./copies.ts";
import { partsAfter } from "./parts.ts";
import { amountOf, hasUnit, isFormerPrice, type Role, roleOfColumn, statedRole } from "./roles.ts";
import { rivalKey, rivalsOf, type Setting, settingOf, typeOf } from "./setting.ts";

const MAX = { samples: 40, rivals: 64, wordings: 3, homes: 4, homeLength: 300 };
/** The cues that would show a new word or class at the value itself. */
const OWN_CUES = new Set(["tag", "kind", "classes", "outerClass", "label", "lineLead", "wordBefore", "opening"]);

/** The role that the column is after: the one in its name, or the one that all its samples had. */
export function wantedRole(column: Column, { type, roles }: Pick<Baseline, "type" | "roles">): Role | undefined {
  const wanted = (type && roleOfColumn(column, type)) || (roles.length === 1 ? roles[0] : undefined);
  return wanted === "plain" || wanted === "current" || wanted === "rate" ? undefined : wanted;
}

/** `lacking` are the pages on which the column has no value. */
export function baselineOf(column: Column, found: { document: Document; span: Span }[], lacking: Document[]): Baseline {
  const some = spread(found, MAX.samples);
  const types = new Set(some.map(({ document, span }) => typeOf(document, span)));
  const type = types.size === 1 ? [...types][0] : some[0]!.span.mention?.type;
  const samples = some.map(({ document, span }) => ({ document, setting: settingOf(document, span, type) }));
  const settings = samples.map(({ setting }) => setting);
  const baseline = { ...summaryOf(settings, type), samples: samples.length };
  // A lower amount beside it is too little to say that the column is after former prices only.
  const isMerelyUndercut = ({ document, setting: { anchor, role } }: (typeof samples)[number]) =>
    role === "former" && statedRole(document, anchor!) !== role;
  if (samples.some(isMerelyUndercut) && !isFormerPrice(column))
    baseline.roles = [...new Set<Role>([...baseline.roles, "plain"])];
  if (column.shape !== "one")
    return { ...baseline, parts: partsAfter([...new Map(found.map((each) => [each.document, each])).values()]) };
  // The words next to a value in a mail may be a person's name.
  const mayStore = samples.every(
    ({ document, setting: { span } }) =>
      !holdsData(document, Math.max(0, span.start - 32), span.start) &&
      !holdsData(document, span.end, Math.min(span.node.end, span.end + 32)),
  );
  const wording = (side: "before" | "after") => {
    const distinct = [...new Set(settings.map((setting) => setting[side]))];
    const isWording = distinct.length === 1 || (distinct.length < settings.length && distinct.length <= MAX.wordings);
    return isWording && (mayStore || !distinct.some(Boolean)) ? distinct : undefined;
  };
  const most = new Map<number, number>();
  for (const { document, setting } of samples) {
    const keys = rivalsOf(document, setting, column).map((rival) => rivalKey(document, rival));
    for (const [key, count] of tally(keys)) most.set(key, Math.max(count, most.get(key) ?? 0));
  }
  const homes = samples.map(({ document, setting }) => (setting.anchor ? homesOf(document, setting.anchor.node) : []));
  return {
    ...baseline,
    largest:
      type === "number"
        ? 10 ** Math.ceil(Math.log10(Math.max(1, ...some.map(({ span }) => amountOf(span)))))
        : undefined,
    isMeasure: some.every(({ span }) => hasUnit(span)) || undefined,
    before: wording("before"),
    after: wording("after"),
    rivals: [...most].flatMap(([key, count]) => Array<number>(count).fill(key)).slice(0, MAX.rivals),
    copies: learnCopies(column, samples, lacking, type, wantedRole(column, baseline)),
    parts: partsAfter(some),
    homes: homes[0]!.filter((home) => homes.every((others) => others.some((other) => other.join() === home.join()))),
  };
}

function summaryOf(settings: Setting[], type: Baseline["type"]): Baseline {
  return {
    samples: 0,
    type,
    state: settings.reduce((all, { state }) => all | state, 0),
    roles: [...new Set(settings.map(({ role }) => role))],
    isBare: settings.some(({ isBare }) => isBare),
    hasRest: settings.some(({ hasRest }) => hasRest),
    copies: [],
    homes: [],
    parts: [],
  };
}

/** For a rule of format 1, which has only its cues: a place with all the words and classes that they name is as usual. */
export function impliedBaseline(document: Document, { rule, span, cues }: Match): Baseline {
  const type = span.mention && typeOf(document, span);
  const here = summaryOf([settingOf(document, span, type)], type);
  const isAsUsual = rule.cues.every(({ name }, at) => cues & (1 << at) || !OWN_CUES.has(name));
  // The cue knows only what the markup itself says, and nothing of style sheets.
  const cue = rule.cues.find(({ name }) => name === "state")?.hash;
  const state = cue === undefined ? here.state : cue - 1;
  const { flags } = span.node;
  const anew =
    ((flags & Flag.plainlyHidden ? Flag.hidden : 0) | (flags & Flag.plainlyStruck ? Flag.struck : 0)) & ~state;
  const hasShape = rule.cues.some(({ name }, at) => name === "shape" && cues & (1 << at));
  here.isBare &&= hasShape || !mentionsIn(document, span.node, type!).some(isStrong);
  if (isAsUsual && !anew) return here;
  return {
    ...here,
    state: state | (here.state & ~anew & Flag.hidden),
    roles: [state & Flag.struck ? "former" : "plain"],
  };
}

/** The one element of a page that has this path and kind. */
export function homeAt(document: Document, [path, kind]: [number, number]): Node | undefined {
  const like = nodesByPath(document)
    .get(path)
    ?.filter((node) => surroundingsOf(document).kind(node) === kind);
  return like?.length === 1 && like[0]!.end - like[0]!.start <= MAX.homeLength ? like[0] : undefined;
}

function homesOf(document: Document, leaf: Node): Baseline["homes"] {
  const homes: Baseline["homes"] = [];
  for (let node = leaf.parent!; node.depth > 1 && homes.length < MAX.homes; node = node.parent!) {
    const home: [number, number] = [node.path, surroundingsOf(document).kind(node)];
    if (home[1] && homeAt(document, home)) homes.push(home);
  }
  return homes;
}
