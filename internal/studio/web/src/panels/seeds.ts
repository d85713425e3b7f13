// The seed, and a grid of others to choose from. Seeds have 64 bits, so they are never numbers.
import { messageOf, thumbnail } from "../api";
import { canvasOf, changes, find, make, press } from "../dom";
import type { Settings } from "../settings";
import type { State } from "../state";

const THUMBNAILS = 6;

export class Seeds {
  private readonly field = find<HTMLInputElement>("seed");
  private readonly seedChanged = changes();
  private gridChanged = changes();
  private buttons = new Map<string, HTMLButtonElement>();
  private first: bigint | undefined;
  private loading = new AbortController();
  private state: State | undefined;

  constructor(private readonly settings: Settings) {
    const { field } = this;
    field.onchange = () => {
      const text = field.value.trim();
      const valid = /^\d*$/.test(text) && BigInt(text) < 1n << 64n;
      field.setCustomValidity(valid ? "" : `A seed is a whole number from 0 to ${(1n << 64n) - 1n}.`);
      if (field.reportValidity()) settings.setSeed(text && String(BigInt(text)));
    };
    find("more-seeds").onclick = () => {
      this.first = (this.first ?? 0n) + BigInt(THUMBNAILS);
      if (this.state) this.show(this.state);
    };
  }

  /** Has the thumbnails fetched again. */
  forget(): void {
    this.gridChanged = changes();
  }

  show(state: State): void {
    this.state = state;
    const seed = this.settings.seed || state.seed;
    if (this.seedChanged(seed)) {
      this.field.value = seed;
      this.field.setCustomValidity("");
    }
    if (state.error ? state.error.attempts.length > 0 : state.world) {
      this.first ??= BigInt(seed);
      if (this.gridChanged([String(this.first), state.revision])) void this.fill(this.first, state.revision);
    } else {
      // The recipe as it stands has no pictures to give.
      this.loading.abort();
      this.forget();
    }
    for (const [its, button] of this.buttons) press(button, its === seed);
  }

  private async fill(first: bigint, revision: string): Promise<void> {
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    this.buttons = new Map();
    for (let i = 0n; i < THUMBNAILS; i++) {
      const seed = String(BigInt.asUintN(64, first + i));
      this.buttons.set(seed, make("button", { title: `Seed ${seed}`, onclick: () => this.settings.setSeed(seed) }, make("span", {}, seed)));
    }
    find("seeds").replaceChildren(...this.buttons.values());
    // One at a time: they wait for builds, and a browser has few connections to spare.
    for (const [seed, button] of this.buttons) {
      try {
        button.prepend(canvasOf(await thumbnail(seed, revision, signal)));
      } catch (error) {
        if (signal.aborted) return;
        Object.assign(button, { className: "failed", title: messageOf(error) }).prepend("No picture");
      }
    }
  }
}
