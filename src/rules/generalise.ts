import { type Document, isLeaf, type Range, type Span, xpathOf } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { LIMITS } from "../schema/limits.ts";
import type { Cut } from "../template/cut.ts";
import { holdsData } from "../template/personal.ts";
import { groupBy, maxBy, sum, topBy } from "../util/collections.ts";
import { type Broken, findCueMatches, trustedCues, weightOf } from "./cue-match.ts";
import { CUE_NAMES, CUES, type CueName } from "./cues.ts";
import { type Example, isUnknown } from "./examples.ts";
import { isSameValue } from "./locate.ts";
import { digitShare } from "./match.ts";
import { commonestCue, cuesOf, type Occurrence } from "./occurrences.ts";
import type { Rule } from "./rule.ts";
import { hasPlace } from "./span-index.ts";
import { GENERALISING } from "./tuning.ts";

type Draft = Pick<Rule, "leaf" | "cues" | "cut">;

/** The cues of the places that are known not to be the value, and of those about which nothing is known. */
interface Survey {
  rivals: number[];
  unknown: number[];
}

const MAX_CUES = 30;
const MAX_RIVALS = 24;
const { agreement, rivalShare, worth, minMeritForRedesign } = GENERALISING;
const cueSet = (names: string) => new Set(names.split(" "));
/** What all the items of a list or all the cells of a column share by construction. */
const STRUCTURAL = cueSet("state tag path tail kind name outerClass label hasMonth colspan");
const OF_FIRST_ITEM = cueSet("label before after icon nth nthText rank shapeBefore shapeAfter shape");
const OFTEN_BY_CHANCE = cueSet("before after listLabel heading shapeBefore shapeAfter shape nthFifth hasDigit rowLead");
const BREAKAGES: Broken[] = [[], ["classes"], ["paths"]];

/** The rule that finds these occurrences and, as far as cues can tell, nothing else in the examples' documents. */
export function generalise(occurrences: Occurrence[], cut: Cut, examples: Example[], shape: Column["shape"]): Rule {
  const many = shape !== "one";
  const { span } = occurrences[0]!;
  const shared: Draft = { leaf: isLeaf(span.node), cues: sharedCues(occurrences, many), cut };
  // While every document has had one item, nothing shows which cues hold for a second.
  const goesOn = shape === "list" || (many && examples.some(({ unknown }) => unknown.at(-1)?.end === Infinity));
  const isUntried = goesOn && new Set(occurrences.map(({ document }) => document)).size === occurrences.length;
  const look = (draft: Draft) => survey(draft, occurrences, examples, many);
  const draft = many ? { ...shared, cues: neededCues(shared, look, isUntried) } : shared;
  const all = 2 ** draft.cues.length - 1;
  const distinct = [...new Set(look(draft).rivals)].filter((rival) => rival !== all);
  const closest = distinct.filter((rival) => !distinct.some((other) => other !== rival && (rival & other) === rival));
  const rivals = topBy(
    closest.sort((a, b) => a - b),
    (rival) => weightOf(draft, rival),
    MAX_RIVALS,
  );
  return { ...draft, rivals, check: checkOf(occurrences, cut), path: xpathOf(span.node) };
}

function sharedCues(occurrences: Occurrence[], many: boolean): Rule["cues"] {
  const needed =
    occurrences.length <= agreement.few ? occurrences.length : Math.ceil(agreement.share * occurrences.length);
  const cues = CUE_NAMES.flatMap((name, at) => {
    const [hash, count] = commonestCue(occurrences, at);
    const { wording, weight } = CUES[name];
    if (!hash || count < needed) return [];
    const restsOnData = (each: Occurrence) => isData(each.document, wording?.(each.document, each.span));
    if (wording && occurrences.some((each) => cuesOf(each)[at] === hash && restsOnData(each))) return [];
    // Seen once, a neighbour may as well be data as wording.
    const mayBeData = wording && occurrences.length === 1 && name !== "label" && name !== "header";
    const required =
      count === occurrences.length &&
      (name === "label"
        ? !many || occurrences.length > 1
        : (name === "state" || name === "hasMonth" || name === "colspan") && many);
    return [{ name, hash, weight: mayBeData ? weight / 3 : weight, required }];
  });
  const dropped = new Set(topBy(cues, ({ weight }) => -weight, Math.max(0, cues.length - MAX_CUES)));
  return cues.filter((cue) => !dropped.has(cue));
}

function isData(document: Document, range: Range | undefined): boolean {
  return range !== undefined && holdsData(document, range.start, range.end);
}

function survey(draft: Draft, occurrences: Occurrence[], examples: Example[], many: boolean): Survey {
  const others: Survey = { rivals: [], unknown: [] };
  for (const example of examples) {
    const { document } = example;
    const chosen = occurrences.filter((each) => each.document === document).map(({ span }) => span);
    const chosenIn = groupBy(chosen, ({ node }) => node);
    const isRight = rightIn(example, chosen, many);
    for (const { span, cues } of findCueMatches(document, draft, many ? rivalShare.many : rivalShare.one)) {
      if (chosenIn.get(span.node)?.some(({ start }) => start === span.start) || isRight(span)) continue;
      (isUnknown(example, span) ? others.unknown : others.rivals).push(cues);
    }
  }
  return others;
}

/** Besides the chosen places, one value is right wherever it stands, and one of many where it answers a further target. */
function rightIn({ targets }: Example, chosen: Span[], many: boolean): (span: Span) => boolean {
  if (!many) return (span) => targets.some(({ options }) => options.some((option) => isSameValue(option, span)));
  const open = targets.flatMap(({ options }) => (options.some((option) => hasPlace(chosen, option)) ? [] : options));
  return (span) => hasPlace(open, span);
}

/**
 * A list's first few items share much by chance, and positions must not tie a rule to their number. So a rule for
 * many values keeps its structure, and beyond that only the cues that it takes to shut the rivals out.
 */
function neededCues(draft: Draft, look: (draft: Draft) => Survey, isUntried: boolean): Rule["cues"] {
  const isShaky = (name: CueName) => isUntried && OF_FIRST_ITEM.has(name);
  const bits = draft.cues.map((cue, at) => ({ ...cue, bit: 1 << at }));
  let kept = sum(bits, ({ name, bit }) => (STRUCTURAL.has(name) && !isShaky(name) ? bit : 0));
  // A place that lacks a cue which is kept, and which no redesign breaks, is shut out already. The other cues must not
  // be required, or it would not show which are needed.
  const { rivals, unknown } = look({
    ...draft,
    cues: draft.cues.map((cue, at) => ({ ...cue, required: (kept & (1 << at)) !== 0 && !CUES[cue.name].family })),
  });
  for (const broken of BREAKAGES) {
    const trusted = trustedCues(draft, broken);
    for (;;) {
      const passes = (cues: number) => (cues & kept & trusted) === (kept & trusted);
      const [left, likely] = [rivals.filter(passes), unknown.filter(passes)];
      const merit = ({ name, bit, weight }: (typeof bits)[number]) => {
        const shutOut = sum(left, (rival) => Number(!(rival & bit))) / (left.length || 1);
        const spared = (1 + sum(likely, (cues) => Number((cues & bit) !== 0))) / (1 + likely.length);
        const isAbsolute = name === "xpath" || name === "occurrence" || isShaky(name);
        const usualWorth = OFTEN_BY_CHANCE.has(name) ? worth.byChance : CUES[name].counts ? worth.counting : 1;
        if (!(trusted & bit)) return 0;
        return shutOut * spared ** 2 * (1 + weight / 20) * (isAbsolute ? worth.absolute : usualWorth);
      };
      const best = maxBy(bits, merit)!;
      if (merit(best) <= (broken.length ? minMeritForRedesign : 0)) break;
      kept |= best.bit;
    }
  }
  return draft.cues.filter((_, at) => kept & (1 << at));
}

/** Wide bounds: the check is there to stop a value of another kind, not an unusual one. */
function checkOf(occurrences: Occurrence[], cut: Cut): Rule["check"] {
  if (cut.kind !== "text") return { maxLength: LIMITS.documentBytes, minDigits: 0 };
  const lengths = occurrences.map(({ span }) => span.text.length);
  const digits = occurrences.map(({ span }) => digitShare(span.text));
  const longest = Math.max(...lengths);
  return {
    maxLength: longest > 100 ? LIMITS.documentBytes : 8 * longest + 200,
    minDigits: Math.min(...digits) > 0.4 ? 0.1 : 0,
  };
}
