// Heights over part of a world. The view works in metres from the world's north-west corner.
import { MathUtils } from "three";
import type { Patch, Source } from "../api";

export class Ground {
  /** Metres between samples. */
  readonly cell: number;
  readonly low: number;
  readonly high: number;

  /** The heights are those of the surface: the water's, where there is any. */
  constructor(readonly patch: Patch, spacing: number, readonly heights: Float32Array, readonly depths: Float32Array) {
    this.cell = patch.step * spacing;
    let [low, high] = [Infinity, -Infinity];
    for (let i = 0; i < heights.length; i++) {
      low = Math.min(low, heights[i]);
      high = Math.max(high, heights[i]);
    }
    [this.low, this.high] = [low, high];
  }

  static async load(source: Source, patch: Patch): Promise<Ground> {
    const [heights, depths] = await Promise.all([source.heights(patch), source.depths(patch)]);
    for (let i = 0; i < heights.length; i++) heights[i] += depths[i];
    return new Ground(patch, source.world.grid.spacing_mm / 1000, heights, depths);
  }

  /** Cuts a patch out of a ground that covers the world, if that has all its samples. */
  part(patch: Patch): Ground | undefined {
    const { cols, rows, step } = this.patch;
    if (patch.step < step) return undefined;
    const heights = new Float32Array(patch.cols * patch.rows);
    const depths = heights.slice();
    for (let row = 0, i = 0; row < patch.rows; row++) {
      const start = Math.min((patch.z + row * patch.step) / step, rows - 1) * cols;
      for (let col = 0; col < patch.cols; col++, i++) {
        const from = start + Math.min((patch.x + col * patch.step) / step, cols - 1);
        heights[i] = this.heights[from];
        depths[i] = this.depths[from];
      }
    }
    return new Ground(patch, this.cell / step, heights, depths);
  }

  at(x: number, z: number): number {
    const { patch, heights: h, cell } = this;
    const { cols, rows, step } = patch;
    const u = MathUtils.clamp(x / cell - patch.x / step, 0, cols - 1.0001);
    const v = MathUtils.clamp(z / cell - patch.z / step, 0, rows - 1.0001);
    const i = Math.floor(v) * cols + Math.floor(u);
    return MathUtils.lerp(MathUtils.lerp(h[i], h[i + 1], u % 1), MathUtils.lerp(h[i + cols], h[i + cols + 1], u % 1), v % 1);
  }
}

/** Packs a depth into a byte, finely where it is shallow. depthOf in the shaders undoes it. */
export function depthByte(depth: number): number {
  return Math.round((254 * depth) / (depth + 1.5));
}
