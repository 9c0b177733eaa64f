import type { Label } from "../../schema/labels.ts";
import type { Holds } from "../erasure/match.ts";
import { type Database, Store } from "../storage/database.ts";
import { digestOf } from "../storage/keys.ts";
import type { Address, BucketObject, Corpus } from "./corpus.ts";

/** What has been taken from the label files in the bucket, so that edits made through the API outlive a scan. */
export class LabelFiles extends Store {
  readonly #corpus: Corpus;

  constructor(db: Database, corpus: Corpus) {
    super(db);
    this.#corpus = corpus;
  }

  changed(files: (BucketObject & Address)[]) {
    const query = "SELECT hash FROM labelFiles WHERE source = ?";
    return files.filter(({ source, hash }) => this.db.value(query, source) !== hash);
  }

  /** Takes the lines that differ from the file's last import. Unless the file `isWhole`, a missing line may be mistyped. */
  import(source: string, fileHash: string, labels: Map<string, Label>, isWhole: boolean): void {
    const imported = isWhole ? this.db.column<string>("SELECT id FROM importedLines WHERE source = ?", source) : [];
    for (const id of imported.filter((one) => !labels.has(one))) {
      this.forgetDocument({ source, id });
      this.#corpus.setLabel({ source, id }, null);
    }
    for (const [id, label] of labels) {
      const hash = digestOf(label);
      if (this.db.value("SELECT hash FROM importedLines WHERE source = ? AND id = ?", source, id) === hash) continue;
      this.db.run("REPLACE INTO importedLines VALUES (?, ?, ?)", source, id, hash);
      this.#corpus.setLabel({ source, id }, label);
    }
    this.db.run("REPLACE INTO labelFiles VALUES (?, ?)", source, fileHash);
  }

  forgetDocument({ source, id }: Address): void {
    this.db.run("DELETE FROM importedLines WHERE source = ? AND id = ?", source, id);
  }

  forgetSource(source: string): void {
    for (const table of ["labelFiles", "importedLines"]) this.db.run(`DELETE FROM ${table} WHERE source = ?`, source);
  }

  forgetText(holds: Holds): void {
    this.db.deleteHolding("importedLines", "id", holds);
  }
}
