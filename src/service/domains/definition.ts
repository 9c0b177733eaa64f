import { DAY, type Definition, type ServiceSettings, serviceSettings } from "../../api/settings.ts";
import { Store } from "../storage/database.ts";
import { queue } from "../storage/queue.ts";

/** A domain's schema and settings. */
export class DefinitionStore extends Store {
  /** For changes, which wait for R2. */
  readonly inTurn = queue();
  /** The domain is gone, and some of its objects are still in the bucket. */
  readonly isDeleting = this.db.fact<true>("deleting");
  readonly #stored = this.db.fact<Definition>("definition");
  #settings?: ServiceSettings;

  isSet(): boolean {
    return this.#stored.get() !== undefined;
  }

  get(): Definition {
    return this.#stored.get() ?? { settings: {} };
  }

  set(definition: Definition | undefined): void {
    if (definition) this.#stored.set(definition);
    else this.#stored.clear();
    this.#settings = undefined;
  }

  settings(): ServiceSettings {
    this.#settings ??= serviceSettings(this.get());
    return this.#settings;
  }

  /** How many milliseconds samples or mail results are kept. */
  lifetimeOf(kind: "sampling" | "mail"): number {
    return Math.ceil(this.settings()[kind].keepDays * DAY);
  }
}
