// One drag of a brush: a step at once, and more for as long as the button is down.
import type { Source } from "../api";
import type { Outbox } from "./outbox";
import { brush, dig, digs, type Setup, type Spot, STEPS_A_SECOND } from "./tools";

/** While this many steps wait for a slow server, no more are made. */
const MAX_WAITING = STEPS_A_SECOND;

/** In radii: a dig takes a step once the cursor has moved by the first, and does not join places that are the second apart. */
const BORES = { step: 0.3, leap: 6 };

export class Stroke {
  private readonly timer = setInterval(() => this.step(), 1000 / STEPS_A_SECOND);
  private readonly waiting: { setup: Setup; from: Spot; at: Spot }[] = [];
  private last: Spot | undefined;
  /** Until a step is accepted, one that continued would join the author's previous stroke. */
  private begun = false;
  private level = 0;

  /** The cursor is null while it is off the ground. */
  constructor(private readonly outbox: Outbox, private readonly setup: Setup, source: Source, first: Spot, private readonly cursor: () => Spot | null) {
    // The view's own heights are coarse far off, and the water's where it is wet.
    if (setup.tool === "flatten") {
      this.level = first.y;
      outbox.queue(async () => (this.level = (await source.probe(first.x, first.z)).height));
    }
    this.step();
  }

  end(): void {
    // A quick drag may have moved since the last step.
    if (digs(this.setup.tool)) this.step();
    clearInterval(this.timer);
  }

  private step(): void {
    const at = this.cursor();
    if (!at || this.waiting.length >= MAX_WAITING) return;
    const { setup, last = at } = this;
    const bores = Math.hypot(at.x - last.x, at.y - last.y, at.z - last.z) / setup.bore;
    if (digs(setup.tool) && this.last && bores < BORES.step) return;
    this.last = at;
    if (this.waiting.push({ setup: { ...setup }, from: bores < BORES.leap ? last : at, at }) === 1) this.outbox.queue(() => this.flush());
  }

  private async flush(): Promise<void> {
    try {
      while (this.waiting.length > 0) {
        const steps = this.waiting.splice(0, this.begun ? MAX_WAITING : 1);
        const edits = steps.map(({ setup, from, at }) => ({ continues: this.begun, ...(digs(setup.tool) ? dig(setup, from, at) : brush(setup, at, this.level)) }));
        const accepted = await this.outbox.send(edits, steps[0].at);
        this.begun ||= accepted.length > 0;
      }
    } catch (error) {
      clearInterval(this.timer);
      this.waiting.length = 0;
      throw error;
    }
  }
}
