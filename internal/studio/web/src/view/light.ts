// How much sun and sky each place sees. The sun stands still, so this is worked out once for a world.
import { MathUtils } from "three";
import { depthByte, type Ground } from "./ground";
import { GIRTH, type Scatter } from "./scatter";

// The sun is in the north-west, as in the pictures of pcgd draw, so shadows run along the grid's diagonal.
const SUN_SLOPE = 0.65;
const SUN_SPREAD = 0.05;

/** Returns four bytes for each sample: sun, sky, depth of water, and one unused. */
export function lightOf(ground: Ground): Uint8Array {
  const light = new Uint8Array(4 * ground.heights.length);
  castShadows(ground, light);
  occlude(ground, light);
  ground.depths.forEach((depth, i) => (light[4 * i + 2] = depthByte(depth)));
  return light;
}

/** Sweeps away from the sun, carrying the heights below which all of it, and any of it, is hidden. */
function castShadows({ patch: { cols, rows }, heights, cell }: Ground, light: Uint8Array): void {
  const run = cell * Math.SQRT2;
  const all = new Float32Array(cols + rows).fill(-1e6);
  const any = all.slice();
  for (let row = 0, i = 0; row < rows; row++) {
    for (let col = 0, d = rows - row; col < cols; col++, d++, i++) {
      const h = heights[i];
      light[4 * i] = 255 * MathUtils.clamp((h - all[d] + 0.4 * run) / (any[d] - all[d] + 0.4 * run), 0, 1);
      all[d] = Math.max(all[d], h) - run * (SUN_SLOPE + SUN_SPREAD);
      any[d] = Math.max(any[d], h) - run * (SUN_SLOPE - SUN_SPREAD);
    }
  }
}

/** Hides sky from ground that lies below its surroundings, at three scales. */
function occlude({ patch: { cols, rows }, heights, cell }: Ground, light: Uint8Array): void {
  const stride = cols + 1;
  const sums = new Float64Array(stride * (rows + 1));
  for (let row = 0; row < rows; row++) {
    for (let col = 0, sum = 0; col < cols; col++) {
      sum += heights[row * cols + col];
      sums[(row + 1) * stride + col + 1] = sums[row * stride + col + 1] + sum;
    }
  }
  for (let row = 0, i = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, i++) {
      let hidden = 0;
      for (let reach = 2; reach <= 32; reach *= 4) {
        const down = Math.min(reach, row, rows - 1 - row);
        const across = Math.min(reach, col, cols - 1 - col);
        const north = (row - down) * stride + col;
        const south = (row + down + 1) * stride + col;
        const sum = sums[south + across + 1] - sums[south - across] - sums[north + across + 1] + sums[north - across];
        const mean = sum / ((2 * down + 1) * (2 * across + 1));
        hidden += MathUtils.clamp((1.5 * (mean - heights[i])) / (reach * cell), 0, 0.6);
      }
      light[4 * i + 1] = 255 / (1 + hidden);
    }
  }
}

/** Returns the share of the sun that trees and rocks let through, for pixels that are cell metres wide. */
export function shadeOf(scatter: Scatter, cols: number, rows: number, cell: number): Uint8Array {
  const shade = new Uint8Array(cols * rows).fill(255);
  for (let i = 0; i < scatter.count; i++) {
    const shape = scatter.shape(i);
    const x = scatter.x(i) / cell - 0.5;
    const z = scatter.z(i) / cell - 0.5;
    const radius = (GIRTH[shape] * scatter.size(i)) / cell;
    const length = (0.8 * scatter.size(i)) / cell / SUN_SLOPE + radius;
    const strength = 0.85 * Math.min(1, 2 * radius);
    const reach = length * Math.SQRT1_2 + 1;
    for (let row = Math.max(0, Math.floor(z - radius)); row < Math.min(rows, z + reach); row++) {
      const diagonal = x + row - z;
      const end = Math.min(cols, diagonal + 1.5 * radius + 1);
      for (let col = Math.max(0, Math.floor(diagonal - 1.5 * radius)); col < end; col++) {
        const along = ((col - x + row - z) * Math.SQRT1_2 + radius / 2) / length;
        if (along < 0 || along > 1) continue;
        const width = radius * (shape === "conifer" ? Math.min(6 * along, 1.15 * (1 - along)) : 2 * Math.sqrt(along * (1 - along)));
        shade[row * cols + col] *= 1 - strength * MathUtils.clamp(width - Math.abs(col - diagonal) * Math.SQRT1_2 + 0.5, 0, 1);
      }
    }
  }
  return shade;
}
