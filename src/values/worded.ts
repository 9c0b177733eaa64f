import type { Mention, MentionType } from "./types.ts";

/** A mention whose value is its wording, such as a name or a place. */
export class WordedMention implements Mention {
  readonly type: MentionType;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly strength: number;
  readonly #keyOf: (text: string) => string;

  constructor(
    type: MentionType,
    keyOf: (text: string) => string,
    start: number,
    end: number,
    text: string,
    strength: number,
  ) {
    this.type = type;
    this.#keyOf = keyOf;
    this.start = start;
    this.end = end;
    this.text = text;
    this.strength = strength;
  }

  /** Most mentions are never compared, so this is made only when it is asked for. */
  get key(): string {
    return this.#keyOf(this.text);
  }
}
