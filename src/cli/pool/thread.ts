// What each thread of the pool runs.
import { Tinypool } from "tinypool";
import { fitFold, judgeHeldOut } from "../../pipeline/evaluate.ts";
import { learnFromCorpus, rankerWithout } from "../../pipeline/prior.ts";
import type { Step } from "../../pipeline/steps.ts";
import { compileOne, studyOne } from "../../pipeline/train.ts";
import { GleanerError } from "../../util/errors.ts";
import { scoreSite } from "../swde.ts";
import type { Reply } from "./cores.ts";
import { fromSent } from "./documents.ts";
import { readBatch } from "./reading.ts";

/** A function cannot be sent to a thread, so a step is found here by its name. */
const STEPS = [studyOne, compileOne, fitFold, judgeHeldOut, scoreSite, learnFromCorpus, rankerWithout, readBatch];

const { name, shared } = Tinypool.workerData;
const step = STEPS.find((each) => each.name === name) as Step<unknown, unknown, unknown>;

export default async function answer(item: unknown): Promise<Reply<unknown>> {
  try {
    return { outcome: await step(shared, await fromSent(item)) };
  } catch (error) {
    if (!(error instanceof GleanerError)) throw error;
    return { error: { code: error.code, message: error.message } };
  }
}
