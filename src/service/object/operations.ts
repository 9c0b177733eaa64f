// The work that spans several stores or waits for R2 or KV, as far as it is called from outside the Durable Object.
// Each takes the stores first. Code between two `await`s runs alone and is stored as a whole.
export { removeDocument } from "../corpus/remove.ts";
export { defineDomain } from "../domains/define.ts";
export { hasMaterial, removeDomain, requireDomain } from "../domains/lifecycle.ts";
export { domainStatus } from "../domains/status.ts";
export { contentTypesOf, eraseFromTables, eraseLabelLines, eraseObjects, replaceFile } from "../erasure/erase.ts";
export { beginErasure, finishRound } from "../erasure/rounds.ts";
export { logApart } from "../log.ts";
export { removeMail } from "../mail/remove.ts";
export { checkRevision, correctionLog, saveCorrection, undoCorrection } from "../review/apply-correction.ts";
export { documentsToReview, rankSources } from "../review/select.ts";
export { finishTask, nextWave, recordFailure, recordStaged, recordStudy, startRun } from "../runs/coordinate.ts";
export { publishRun } from "../runs/publish.ts";
export { sourceInput, taskInput } from "../runs/task-input.ts";
export { decideProposal, describeSource, listSources, removeSource } from "../sources/manage.ts";
export { admitSamples, recordTraffic } from "../traffic/record.ts";
export { listDrift } from "../traffic/remedy.ts";
export { archivePush, syncPush } from "../versions/archive.ts";
export { rollBack } from "../versions/roll-back.ts";
export { flushKv } from "../versions/write-kv.ts";
