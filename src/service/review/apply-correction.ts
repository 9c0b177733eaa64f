import { isDeepStrictEqual } from "node:util";
import type { CorrectionLog } from "../../api/domain.ts";
import type { Label } from "../../schema/labels.ts";
import { own } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Address, Listed } from "../corpus/corpus.ts";
import { discardDocument } from "../corpus/remove.ts";
import type { Stores } from "../object/stores.ts";
import { tryFlushKv } from "../versions/write-kv.ts";
import { withoutLastCorrection } from "./take-back.ts";

export interface NewCorrection {
  /** Of the source's corrections in R2, with this one. */
  hash: string;
  property: string;
  labels: Map<string, unknown>;
  /** Samples from traffic, already copied to their places in the corpus. */
  adopted: Listed[];
}

/** The revision changes with the source's corrections and with its labels, since a correction writes both. */
export function correctionLog({ corrections, sources }: Stores, name: string): CorrectionLog {
  const source = sources.get(name);
  return { revision: `${source.labelledAt}.${source.corrections ?? 0}`, corrections: corrections.of(name) };
}

export function checkRevision(stores: Stores, source: string, revision: string): void {
  if (revision === correctionLog(stores, source).revision) return;
  throw new GleanerError("conflict", `Somebody has changed the rules or labels of "${source}" since you read them.`);
}

/** Serves a correction, which no run, push or rollback touches, and writes its labels. */
export async function saveCorrection(stores: Stores, source: string, revision: string, correction: NewCorrection) {
  const { corpus, corrections, db, sources, traffic } = stores;
  const { hash, property, labels, adopted } = correction;
  db.transaction(() => {
    checkRevision(stores, source, revision);
    corpus.add(adopted.map((sample) => ({ ...sample, source, written: true })));
    const changes = [...labels].map(([id, after]) => {
      const before = setField(stores, { source, id }, property, after);
      return { id, before, after, adopted: adopted.some((sample) => sample.id === id) };
    });
    corrections.push(source, property, sources.get(source).corrections, changes);
    sources.setCorrections(source, hash);
    traffic.forgetProperty(source, property);
  });
  await tryFlushKv(stores);
  return correctionLog(stores, source);
}

/** Takes back the source's last correction, and what was learnt from it. A label that has changed since stays. */
export async function undoCorrection(stores: Stores, source: string, revision: string) {
  const { corpus, corrections, db, sources, traffic, versions } = stores;
  const { rules } = sources.get(source);
  const unlearnt = await withoutLastCorrection(stores, source);
  const released = db.transaction(() => {
    checkRevision(stores, source, revision);
    if (sources.get(source).rules !== rules)
      throw new GleanerError("conflict", `The rules of "${source}" have just changed. Undo again.`);
    const { property, replaced, changes } = corrections.pop(source);
    for (const { id, before, after } of changes) {
      const now = own(corpus.find({ source, id })?.label?.fields, property);
      if (isDeepStrictEqual(now, after)) setField(stores, { source, id }, property, before);
    }
    sources.setCorrections(source, replaced);
    traffic.forgetProperty(source, property);
    if ((unlearnt?.hash ?? null) !== rules)
      sources.serve(source, unlearnt, versions.add(versions.current()!, { kind: "reviewed", source }).id);
    return changes.filter(({ id, adopted }) => adopted && corpus.find({ source, id })?.label === null);
  });
  for (const { id } of released) await discardDocument(stores, { source, id });
  await tryFlushKv(stores);
  return correctionLog(stores, source);
}

/** Sets one field of a label, or with `undefined` removes it, and returns what it was. */
function setField({ corpus }: Stores, address: Address, name: string, value: unknown): unknown {
  const label: Label = corpus.get(address).label ?? { fields: {} };
  const entries = Object.entries({ ...label.fields, [name]: value }).filter(([, each]) => each !== undefined);
  corpus.setLabel(address, entries.length || label.url ? { ...label, fields: Object.fromEntries(entries) } : null);
  return own(label.fields, name);
}
