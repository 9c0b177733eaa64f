import { evaluate } from "../../index.ts";
import { GleanerError } from "../../util/errors.ts";
import { readCorpusFolder } from "../corpus-folder.ts";
import { type LearningOptions, loadGeneral } from "../models.ts";
import { mapOnCores } from "../pool/cores.ts";
import { withProgress } from "../progress.ts";
import { findVerticals, meanScores, priorDomainOf, scoreVertical, type Vertical } from "../swde.ts";
import { drawTable, percent } from "../table.ts";
import { plural, print, printJson, reportProblems } from "../terminal.ts";

interface Options extends LearningOptions {
  labelled?: number;
  single?: boolean;
  known?: boolean;
  embedded: boolean;
  ablation?: boolean;
  seeds?: number;
  pages?: number;
  json?: boolean;
}

const FIGURES = { accuracy: "accuracy", top3: "top 3", precision: "precision", recall: "recall", f1: "F1" };
const FEATURES = ["context", "trigrams", "types", "tokens"] as const;

/** The rows of the web paper's Table 1. */
const ABLATIONS = [
  ...FEATURES.map((left) => [`without ${left}`, FEATURES.filter((feature) => feature !== left)] as const),
  ...FEATURES.map((only) => [`only ${only}`, [only]] as const),
  ["all", FEATURES] as const,
];

type Figures = Partial<Record<keyof typeof FIGURES, number | null>>;
type Report = { overall: Figures; bySource: Record<string, Figures>; byColumn: Record<string, Figures> };

export async function run(path: string, options: Options): Promise<void> {
  const verticals = await findVerticals(path);
  if (verticals.length) return runSwde(verticals, options);
  if (options.seeds || options.pages) {
    throw new GleanerError(
      "invalid_option",
      `--seeds and --pages need SWDE's layout, but ${path} has no groundtruth folder in or beside it.`,
    );
  }
  const { method, labelled, embedded } = options;
  const corpus = await readCorpusFolder(path);
  const suite = options.known ? "seen" : options.single ? "single" : "unseen";
  const map = mapOnCores(options);
  const shared = { general: await loadGeneral(options, corpus.name), labelled, embedded, suite, map } as const;
  if (!options.ablation) {
    const report = await withProgress((onProgress) => evaluate(corpus, { ...shared, method, onProgress }));
    reportProblems(path, report.problems);
    return options.json ? printJson(report) : print(drawReport(report));
  }
  const reports = await withProgress(async (onProgress) => {
    const done = [];
    for (const [name, features] of ABLATIONS) {
      onProgress?.(name, done.length, ABLATIONS.length);
      done.push({ name, ...(await evaluate(corpus, { ...shared, method: "skews", features: [...features] })) });
    }
    return done;
  });
  reportProblems(path, reports.at(-1)!.problems);
  const ablation = reports.map(({ name, overall }): [string, Figures] => [name, overall]);
  return options.json
    ? printJson({ ablation: Object.fromEntries(ablation) })
    : print(drawFigures("features", ablation));
}

async function runSwde(verticals: Vertical[], options: Options): Promise<void> {
  if (options.known || options.ablation || !options.embedded) {
    throw new GleanerError("invalid_option", "--known, --ablation and --no-embedded do not apply to SWDE's layout.");
  }
  const seeds = options.seeds ?? 1;
  const reports = new Map<string, Awaited<ReturnType<typeof scoreVertical>>>();
  for (const vertical of verticals) {
    const general = await loadGeneral(options, priorDomainOf(vertical));
    const report = await withProgress((onProgress) =>
      scoreVertical(vertical, { ...options, seeds, general, map: mapOnCores(options), onProgress }),
    );
    reports.set(vertical.name, report);
    if (!options.json)
      await print(`${vertical.name}: page-level figures, ${plural(seeds, "seed site")}\n${drawReport(report)}`);
  }
  const overall = meanScores([...reports.values()].map((report) => report.overall));
  if (options.json) return printJson({ seeds, overall, verticals: Object.fromEntries(reports) });
  const rows = [...reports].map(([name, report]): [string, Figures] => [name, report.overall]);
  if (rows.length > 1) await print(drawFigures("vertical", [...rows, ["(overall)", overall]]));
}

function drawReport({ overall, bySource, byColumn }: Report): string {
  const draw = (heading: string, rows: Record<string, Figures>) =>
    drawFigures(heading, [...Object.entries(rows), ["(overall)", overall]]);
  return `${draw("source", bySource)}\n${draw("column", byColumn)}`;
}

function drawFigures(heading: string, rows: [string, Figures][]): string {
  const keys = (Object.keys(FIGURES) as (keyof Figures)[]).filter((key) => key in rows[0]![1]);
  return drawTable(
    [heading, ...keys.map((key) => FIGURES[key])],
    rows.map(([name, figures]) => [name, ...keys.map((key) => percent(figures[key] ?? null).padStart(5))]),
  );
}
