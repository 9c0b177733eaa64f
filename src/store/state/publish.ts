import { GleanerError } from "../../util/errors.ts";
import type { Run } from "../shapes.ts";
import { fromBlob, toBlob } from "./database.ts";
import type { DomainState } from "./index.ts";
import type { Plan } from "./runs.ts";
import type { Proposal, RulesFile, SourceRow } from "./sources.ts";
import { modelOf } from "./stages.ts";

/** What compiling a source came to. Nothing of it counts until the run publishes. */
export interface Staged extends Pick<SourceRow, "compiled" | "compiledAt" | "applied" | "held"> {
  /** The rules that it started from. */
  before: string | null;
  /** Its new rules, if they differ. */
  rules?: RulesFile | null;
  proposal?: Proposal;
}

/** One call stays far below a Durable Object's 30 s of CPU. */
const SOURCES_AT_ONCE = 2000;

/**
 * Puts a run's model and rules into service as one version. Returns the state that the run ends in, or nothing if
 * there are sources left for another call.
 */
export function publish(
  { db, runs, sources, unlearning, versions }: DomainState,
  run: Run,
  plan: Plan,
): Run["state"] | undefined {
  const current = versions.current();
  if (current?.file.hash !== plan.base?.file.hash || (current?.kind === "pushed" && current.id !== plan.base?.id)) {
    run.reason = "A model was pushed or rolled back during the run, and stays in service.";
    return "rejected";
  }
  const isStaged = (name: string) => db.value("SELECT 1 FROM staged WHERE source = ?", name) !== undefined;
  const lost = plan.carried?.find((name) => !isStaged(name) && sources.find(name));
  if (lost)
    throw new GleanerError(
      "rules_not_carried",
      `The rules of "${lost}" could not be taken over from the serving model.`,
    );

  plan.carried = [];

  const file = modelOf(plan)!;
  const scores = plan.candidate ? run.scores : (current?.scores ?? null);
  function version(): number {
    if (versions.current()?.run !== run.id) plan.base = versions.add({ kind: "trained", file, scores, run: run.id });
    run.version = plan.base!.id;
    return run.version;
  }
  if (plan.candidate) version();

  const query = "DELETE FROM staged WHERE rowid IN (SELECT rowid FROM staged LIMIT ?) RETURNING *";
  const rows = db.all<{ source: string; data: ArrayBuffer }>(query, SOURCES_AT_ONCE);
  for (const row of rows) {
    const { before, rules, proposal, compiled, compiledAt, applied, held } = fromBlob<Staged>(row.data);
    const source = sources.get(row.source);
    // A person's rollback or review during the run stands.
    if (source.rules !== before) continue;
    db.run(
      "UPDATE sources SET compiled = ?, compiledAt = ?, compiledWith = ?, applied = ?, held = ? WHERE name = ?",
      ...[compiled, compiledAt, file.hash, applied, held, source.name],
    );
    if (rules !== undefined) {
      sources.serve(source.name, rules, version());
      run.sources.changed++;
    }
    unlearning.replacedRules(source.name);
    if (proposal && proposal.rules.hash !== source.dismissed) {
      db.run("UPDATE sources SET proposal = ? WHERE name = ?", toBlob(proposal), source.name);
      run.sources.toReview++;
    }
  }

  if (rows.length === SOURCES_AT_ONCE) return undefined;

  unlearning.replacedModel();
  if (plan.fit) runs.lastFit.set(plan.fit);
  const refusal = runs.lastFit.get()?.refusal;
  if (refusal) run.reason = plan.fit ? refusal : `The labels are still those of a rejected model. ${refusal}`;
  if (refusal && plan.fit) return "rejected";
  if (run.version !== null) return "published";
  if (run.sources.failed === 0) return "unchanged";
  run.reason = "Nothing was published, and the sources named in `problems` failed.";
  return "failed";
}
