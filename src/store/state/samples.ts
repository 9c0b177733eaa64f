import { DAY } from "../settings.ts";
import type { Content, Listed } from "./corpus.ts";
import { Part } from "./part.ts";

type Verdict = { key: string } | "known" | "full";
type SampleKey = { source: string; hash: string };

const idOf = (hash: string) => `sample-${hash}`;

/** Documents kept from traffic: few for each source, and not for long. */
export class Samples extends Part {
  /**
   * Decides which offered documents to keep, and returns the key to store each under. The row comes before the object,
   * so no object can miss its expiry. A full source gives up its oldest sample once a run has seen that one.
   */
  async admit(offers: (Content & { source: string })[], minSamples: number): Promise<Verdict[]> {
    const { bucket, domain, keys, sources } = this.state;
    const { enabled, perSource, perDomain } = domain.settings().sampling;
    const evicted: string[] = [];
    let total = this.db.value<number>("SELECT count(*) FROM samples")!;
    const admitted = offers.map(({ source: name, hash, bytes, contentType, decoded }): Verdict => {
      const source = sources.answeringTo(name)?.name ?? name;
      if (!enabled) return "full";
      if (this.db.value("SELECT 1 FROM samples WHERE source = ? AND hash = ?", source, hash)) return "known";
      const held = this.db.value<number>("SELECT count(*) FROM samples WHERE source = ?", source)!;
      if (held >= Math.max(perSource, minSamples) || total >= perDomain) {
        const oldest = this.#evictSeen(source);
        if (!oldest) return "full";
        sources.forgetQuotes(source, idOf(oldest));
        evicted.push(keys.source(source).sample(oldest));
      } else total++;
      const row = [source, hash, bytes, contentType, Number(decoded), sources.touch(source, "sampled"), Date.now()];
      this.db.run("INSERT INTO samples VALUES (?, ?, ?, ?, ?, ?, ?)", ...row);
      return { key: keys.source(source).sample(hash) };
    });
    await bucket.delete(evicted);
    return admitted;
  }

  /** Newest first. */
  of(source: string): Listed[] {
    const query = "SELECT * FROM samples WHERE source = ? AND takenAt > ? ORDER BY added DESC";
    const { sample } = this.state.keys.source(source);
    return this.db
      .all<Omit<Listed, "id" | "key">>(query, source, Date.now() - this.#lifetime())
      .map((row) => ({ ...row, id: idOf(row.hash), key: sample(row.hash), isSample: true }));
  }

  async expire(): Promise<void> {
    const { bucket, keys, sources } = this.state;
    const query = "SELECT source, hash FROM samples WHERE takenAt <= ? LIMIT 1000";
    const expired = this.db.all<SampleKey>(query, Date.now() - this.#lifetime());
    await bucket.delete(expired.map(({ source, hash }) => keys.source(source).sample(hash)));
    for (const { source, hash } of expired) {
      this.db.run("DELETE FROM samples WHERE source = ? AND hash = ?", source, hash);
      sources.forgetQuotes(source, idOf(hash));
      sources.forgetIfEmpty(source);
    }
  }

  nextExpiry(): number | undefined {
    const oldest = this.db.value<number>("SELECT min(takenAt) FROM samples");
    return oldest && oldest + this.#lifetime();
  }

  #evictSeen(source: string): string | undefined {
    return this.db.value(
      `DELETE FROM samples WHERE source = ?1 AND added = (SELECT min(added) FROM samples WHERE source = ?1)
       AND added <= (SELECT compiledAt FROM sources WHERE name = ?1) RETURNING hash`,
      source,
    );
  }

  #lifetime(): number {
    return Math.ceil(this.state.domain.settings().sampling.keepDays * DAY);
  }
}
