// How likely a rule's value is to be right. scripts/calibrate-rules.ts fits the numbers on perturbed real pages.

import { sum } from "../../util/collections.ts";
import FITTED from "./calibration.json" with { type: "json" };
import { DOUBTS } from "./checks.ts";

/** What is known of a value that was chosen in doubt: the checks that it fails itself, and how it was chosen. */
export const SIGNALS = [...DOUBTS, "overruled", "confirmed", "marked", "unshown", "undercut", "tied", "text"] as const;
export type Signal = (typeof SIGNALS)[number];

export interface Calibration {
  /** As if every rule had been this often right and wrong before its samples. */
  prior: { right: number; wrong: number };
  /** A logistic regression over the signals. */
  bias: number;
  weights: Partial<Record<Signal, number>>;
}

/** On a page that passes every check, from the rule's record on its samples. */
export function ruleConfidence(right: number, wrong: number): number {
  const { prior } = FITTED;
  const ifFlawless = (right + prior.right) / (right + prior.right + prior.wrong);
  return (ifFlawless * (right + 1)) / (right + 1 + wrong);
}

/** The share of that confidence which is left to a value that was chosen in doubt. */
export function shareLeft(signals: Signal[]): number {
  const { bias, weights }: Calibration = FITTED;
  return 1 / (1 + Math.exp(-bias - sum(signals, (signal) => weights[signal] ?? 0)));
}
