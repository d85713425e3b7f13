// The seed and variables that the user has set, kept in step with the server.
import { postSettings } from "./api";
import type { State } from "./state";

/** A dragged slider starts a build only when it rests this long. */
const REST_MS = 100;

export class Settings {
  seed = "";
  variables = new Map<string, string>();
  private timer = 0;
  private unanswered = 0;
  private latest: State | undefined;
  private queue = Promise.resolve();

  constructor(private readonly onChange: () => void, private readonly onError: (error: unknown) => void) {}

  /** Takes the server's settings, unless newer ones are on their way there. */
  adopt(state: State): void {
    this.latest = state;
    if (this.timer || this.unanswered) return;
    this.seed = state.settings.seed;
    this.variables = new Map(Object.entries(state.settings.variables ?? {}));
  }

  setSeed(seed: string): void {
    this.seed = seed;
    this.changed();
  }

  /** A null value gives the variable back to the recipe. */
  set(name: string, value: string | null): void {
    if (value === null) this.variables.delete(name);
    else this.variables.set(name, value);
    this.changed();
  }

  reset(): void {
    this.variables.clear();
    this.setSeed("");
  }

  /** The command that builds the same world. */
  command({ path, flags, given }: State): string {
    const words = ["pcgd", "build", path, ...flags];
    const seed = this.seed || given.seed;
    if (seed) words.push("--seed", seed);
    for (const [name, value] of new Map([...Object.entries(given.variables ?? {}), ...this.variables])) words.push("--var", `${name}=${value}`);
    return words.map((word) => (/^[\w./:=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
  }

  private changed(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), REST_MS);
    this.onChange();
  }

  private send(): void {
    this.timer = 0;
    this.unanswered++;
    // One at a time, so that they arrive in order.
    this.queue = this.queue
      .then(() => postSettings({ seed: this.seed, variables: Object.fromEntries(this.variables) }))
      .finally(() => this.unanswered--)
      .catch((error: unknown) => {
        // A refused value must go, or every later setting would be refused along with it.
        if (this.latest) this.adopt(this.latest);
        this.onChange();
        this.onError(error);
      });
  }
}
