// A field's logit for a column: the mean of what boosted trees and a network make of its features.

import { sum } from "../../util/collections.ts";
import { FEATURES, WIDTH } from "../features/compare.ts";
import type { Table } from "../learning/boosting.ts";
import { boost, joinTables, joinTrees } from "../learning/boosting.ts";
import type { StoredNetwork } from "../learning/network.ts";
import { Network } from "../learning/network.ts";
import type { Trees } from "../learning/trees.ts";
import { Ensemble, upTo } from "../learning/trees.ts";
import { ADAPTING_SOURCES, DOMAIN_NETWORK, DOMAIN_TREES, GENERAL_NETWORK, GENERAL_TREES, GIVE_UP } from "../tuning.ts";

export interface RankerWeights {
  trees: Trees;
  network: StoredNetwork;
}

/** For each row of features, its logit. */
export type Ranker = (rows: Uint8Array) => Float64Array;

/** The logit of a field before anything is known. */
const START = -3;

export function fitRanker(table: Table, options = GENERAL_TREES): RankerWeights {
  const trees = boost(table, FEATURES, new Float64Array(table.targets.length).fill(START), options);
  const steps = Math.min(
    GENERAL_NETWORK.steps,
    options.trees * GENERAL_NETWORK.stepsPerTree,
    table.ends.length * GENERAL_NETWORK.stepsPerList,
  );
  return {
    trees,
    network: Network.random(FEATURES)
      .learn(table, START, { ...GENERAL_NETWORK, steps }, true)
      .stored(),
  };
}

/** Goes on from the general weights with a domain's rows, given by source. The more sources, the further. */
export function adaptRanker(general: RankerWeights, sources: Table[]): RankerWeights {
  if (sources.length < ADAPTING_SOURCES) return { trees: general.trees, network: general.network };
  const table = joinTables(sources);
  const logits = Ensemble.open(general.trees, FEATURES)!
    .ask(table.rows)
    .map((sum) => sum + START);
  const trees = Math.min(DOMAIN_TREES.most, Math.round(DOMAIN_TREES.perRootOfSources * Math.sqrt(sources.length - 1)));
  const steps = Math.min(DOMAIN_NETWORK.most, DOMAIN_NETWORK.perWeight * sum(table.weights, (weight) => weight));
  return {
    trees: joinTrees(general.trees, boost(table, FEATURES, logits, { ...DOMAIN_TREES, trees })),
    network: Network.open(general.network, FEATURES)!
      .learn(table, START, { ...DOMAIN_NETWORK, steps })
      .stored(),
  };
}

/** Undefined if the weights need a feature that is gone. */
export function openRanker(weights: RankerWeights): Ranker | undefined {
  const [trees, network] = [Ensemble.open(weights.trees, FEATURES), Network.open(weights.network, FEATURES)];
  if (!trees || !network) return undefined;
  return (rows) => {
    const logits = new Float64Array(rows.length / WIDTH).fill(START);
    let open = upTo(logits.length);
    let asked = 0;
    // Most fields are hopeless, and the first trees are enough to tell.
    for (const { trees: end, margin } of GIVE_UP) {
      trees.addTo(logits, rows, open, asked, end);
      let best = -Infinity;
      for (let at = 0; at < open.length; at++) best = Math.max(best, logits[open[at]!]!);
      const least = Math.min(0, best) - margin;
      let kept = 0;
      for (let at = 0; at < open.length; at++) {
        const row = open[at]!;
        if (logits[row]! < least) logits[row]! -= margin;
        else open[kept++] = row;
      }
      open = open.subarray(0, kept);
      asked = end;
    }
    trees.addTo(logits, rows, open, asked);
    for (const row of open) logits[row] = (logits[row]! + START + network.logitOf(rows, row)) / 2;
    return logits;
  };
}
