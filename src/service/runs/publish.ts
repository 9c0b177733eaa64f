import type { Run } from "../../api/domain.ts";
import { GleanerError } from "../../util/errors.ts";
import { plural } from "../../util/plural.ts";
import { deleteReplaced, retireTaintedModels, retireTaintedRules } from "../erasure/unlearn.ts";
import type { Stores } from "../object/stores.ts";
import { syncPush } from "../versions/archive.ts";
import { SCORER } from "./gate.ts";
import type { Plan } from "./plan.ts";

/** One call stays far below a Durable Object's 30 s of CPU. */
const SOURCES_AT_ONCE = 2000;

/** Stores the run's outcome, and returns whether that needs another call. */
export async function publishRun(stores: Stores, id: string): Promise<boolean> {
  await syncPush(stores);
  const isUnfinished = stores.runs.update(id, (run, plan) => {
    plan.outcome ??= publish(stores, run, plan);
    return plan.outcome === undefined;
  });
  return isUnfinished === undefined ? false : isUnfinished || deleteReplaced(stores);
}

/**
 * Puts a run's model and rules into service as one version. Returns the state that the run ends in, or nothing if
 * there are sources left for another call.
 */
function publish(stores: Stores, run: Run, plan: Plan): Run["state"] | undefined {
  const { runs, sources, tasks, versions } = stores;
  const current = versions.current();
  if (current?.file.hash !== plan.base?.file.hash || (current?.kind === "pushed" && current.id !== plan.base?.id)) {
    run.reason = "A model was pushed or rolled back during the run, and stays in service.";
    return "rejected";
  }
  const lost = plan.inherited?.find((name) => !tasks.isStaged(name) && sources.find(name));
  if (lost) {
    const message = `The rules of "${lost}" could not be taken over from the serving model.`;
    throw new GleanerError("rules_not_carried", message);
  }
  plan.inherited = [];

  const model = plan.candidate ? { file: plan.candidate, scores: run.scores, scorer: SCORER } : current!;
  function version(): number {
    if (versions.current()?.run !== run.id) plan.base = versions.add(model, { kind: "trained", run: run.id });
    run.version = plan.base!.id;
    return run.version;
  }
  if (plan.candidate) version();

  const taken = tasks.takeStaged(SOURCES_AT_ONCE);
  for (const [name, { stamp, before, corrections, isRetaught, rules, proposal }] of taken) {
    const source = sources.get(name);
    // A person's rollback, review or undo during the run stands.
    if (source.rules !== before || (corrections && corrections !== source.corrections)) continue;
    sources.setCompiled(name, stamp);
    if (rules !== undefined) {
      sources.serve(name, rules, version());
      run.sources.changed++;
    }
    if (source.state === "tainted") retireTaintedRules(stores, name);
    if (isRetaught) sources.transition(name, "retaught");
    if (proposal && proposal.rules.hash !== source.dismissed) {
      sources.setProposal(name, proposal);
      run.sources.toReview++;
    }
  }
  if (taken.length === SOURCES_AT_ONCE) return undefined;

  retireTaintedModels(stores);
  if (plan.fit) runs.lastFit.set(plan.fit);
  const refusal = runs.lastFit.get()?.refusal;
  if (refusal) run.reason = plan.fit ? refusal : `The labels are still those of a rejected model. ${refusal}`;
  if (refusal && plan.fit) return "rejected";
  if (run.version !== null) return "published";
  if (run.sources.failed > 0) {
    run.reason = "Nothing was published, and the sources named in `problems` failed.";
    return "failed";
  }
  run.reason ??= whyUnchanged(stores, run);
  return "unchanged";
}

function whyUnchanged({ runs, sources, traffic }: Stores, { sources: { compiled } }: Run): string {
  const [{ toReview }, drifted] = [sources.counts(), traffic.driftedCount()];
  const reasons = [
    compiled === 0 && "No document, label or sample is new since the last run.",
    compiled > 0 &&
      toReview === 0 &&
      "The rules that serve read the new documents, or there are fewer of a template than `minSamples`.",
    runs.lastFit.get()?.held && "The model that was pushed or rolled back to stays until labels or the schema change.",
    toReview > 0 && `New rules for ${plural(toReview, "source")} wait for review.`,
    drifted > 0 && `The drift of ${plural(drifted, "source")} is not mended: its \`remedy\` says what is missing.`,
  ];
  return reasons.filter(Boolean).join(" ");
}
