// Heights over part of a world. The view works in metres from the world's north-west corner.
import { MathUtils } from "three";
import type { Source } from "../api";
import type { Patch } from "../state";

/** Columns and rows of a raster, from the first up to the end. */
export type Span = Record<"col" | "row" | "endCol" | "endRow", number>;

export class Ground {
  /** Metres between samples. */
  readonly cell: number;
  low = 0;
  high = 0;

  /** The heights are those of the surface: the water's, where there is any. Only a match has paint, four bytes a sample. */
  constructor(readonly patch: Patch, spacing: number, readonly heights: Float32Array, readonly depths: Float32Array, readonly paint?: Uint8Array) {
    this.cell = patch.step * spacing;
    this.measure();
  }

  /** Finds low and high, which write leaves as they were. */
  measure(): void {
    const { heights } = this;
    let [low, high] = [Infinity, -Infinity];
    for (let i = 0; i < heights.length; i++) {
      low = Math.min(low, heights[i]);
      high = Math.max(high, heights[i]);
    }
    [this.low, this.high] = [low, high];
  }

  static async load(source: Source, patch: Patch): Promise<Ground> {
    const built = async () => {
      const [heights, depths] = await Promise.all([source.heights(patch), source.depths(patch)]);
      return { heights, depths, paint: undefined };
    };
    const { heights, depths, paint } = await (source.live ? source.edited(patch) : built());
    for (let i = 0; i < heights.length; i++) heights[i] += depths[i];
    return new Ground(patch, source.world.grid.spacing_mm / 1000, heights, depths, paint);
  }

  /** Cuts a patch out of a ground that covers the world, if that has all its samples. */
  part(patch: Patch): Ground | undefined {
    const { cols, rows, step } = this.patch;
    if (patch.step < step) return undefined;
    const heights = new Float32Array(patch.cols * patch.rows);
    const depths = heights.slice();
    const paint = this.paint && new Uint8Array(4 * heights.length);
    for (let row = 0, i = 0; row < patch.rows; row++) {
      const start = Math.min((patch.z + row * patch.step) / step, rows - 1) * cols;
      for (let col = 0; col < patch.cols; col++, i++) {
        const from = start + Math.min((patch.x + col * patch.step) / step, cols - 1);
        heights[i] = this.heights[from];
        depths[i] = this.depths[from];
        copyPaint(paint, i, this.paint, from);
      }
    }
    return new Ground(patch, this.cell / step, heights, depths, paint);
  }

  /** Takes its own samples from a full-resolution piece of a world of that size, and returns where, if it has any. */
  write(piece: Ground, samples: [number, number]): Span | undefined {
    const { x, z, step, cols, rows } = this.patch;
    const from = piece.patch;
    // Whatever lies past the world's edge repeats its last sample.
    const axis = (start: number, count: number, first: number, length: number, size: number) => [
      Math.max(Math.ceil((first - start) / step), 0),
      first + length >= size ? count : Math.min(Math.ceil((first + length - start) / step), count),
    ];
    const [col, endCol] = axis(x, cols, from.x, from.cols, samples[0]);
    const [row, endRow] = axis(z, rows, from.z, from.rows, samples[1]);
    if (col >= endCol || row >= endRow) return undefined;
    for (let r = row; r < endRow; r++) {
      const start = Math.min(z + r * step - from.z, from.rows - 1) * from.cols;
      for (let c = col, i = r * cols + col; c < endCol; c++, i++) {
        const at = start + Math.min(x + c * step - from.x, from.cols - 1);
        this.heights[i] = piece.heights[at];
        this.depths[i] = piece.depths[at];
        copyPaint(this.paint, i, piece.paint, at);
      }
    }
    return { col, row, endCol, endRow };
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

function copyPaint(to: Uint8Array | undefined, i: number, from: Uint8Array | undefined, j: number): void {
  if (to && from) for (let channel = 0; channel < 4; channel++) to[4 * i + channel] = from[4 * j + channel];
}

/** Packs a depth into a byte, finely where it is shallow. depthOf in the shaders undoes it. */
export function depthByte(depth: number): number {
  return Math.round((254 * depth) / (depth + 1.5));
}
