// The parts of a match's ground that have changed since they were fetched.
import type { Patch } from "../state";

/** Two patches become one if that has no more samples than both, and this many. */
const SPARE_SAMPLES = 4096;
/** The side of the largest patch that joining makes. */
const MAX_SIDE = 513;

function joined(a: Patch, b: Patch): Patch | undefined {
  const [x, z] = [Math.min(a.x, b.x), Math.min(a.z, b.z)];
  const [cols, rows] = [Math.max(a.x + a.cols, b.x + b.cols) - x, Math.max(a.z + a.rows, b.z + b.rows) - z];
  const cheap = cols * rows <= a.cols * a.rows + b.cols * b.rows + SPARE_SAMPLES && Math.max(cols, rows) <= MAX_SIDE;
  return cheap ? { x, z, step: 1, cols, rows } : undefined;
}

export class Stale {
  private readonly patches: Patch[] = [];

  get empty(): boolean {
    return this.patches.length === 0;
  }

  add(patches: Patch[]): void {
    for (const patch of patches) {
      const i = this.patches.findIndex((earlier) => joined(earlier, patch));
      if (i < 0) this.patches.push(patch);
      else this.patches[i] = joined(this.patches[i], patch) ?? patch;
    }
  }

  /** Removes and returns them all, so that no edit is shown in part. */
  take(): Patch[] {
    return this.patches.splice(0);
  }
}
