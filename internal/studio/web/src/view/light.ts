// How much sun and sky each place sees. The sun stands still, so this is worked out again only where the ground changes.
import { MathUtils } from "three";
import { depthByte, type Ground, type Span } from "./ground";
import { GIRTH, type Scatter } from "./scatter";

// The sun is in the north-west, as in the pictures of pcgd draw, so shadows run along the grid's diagonal.
const SUN_SLOPE = 0.65;
const SUN_SPREAD = 0.05;

/** How many samples away the ground can hide sky. */
const SKY_REACH = 32;

/** Works out all the light that some samples bear on. It has four bytes for each: sun, sky, depth of water, and one unused. */
export function relight(ground: Ground, light: Uint8Array, changed: Span): void {
  const { cols, rows } = ground.patch;
  castShadows(ground, light, changed);
  occlude(ground, light, grown(changed, SKY_REACH, cols, rows));
  for (let row = changed.row; row < changed.endRow; row++) {
    for (let i = row * cols + changed.col; i < row * cols + changed.endCol; i++) light[4 * i + 2] = depthByte(ground.depths[i]);
  }
}

function grown({ col, row, endCol, endRow }: Span, by: number, cols: number, rows: number): Span {
  return { col: Math.max(col - by, 0), row: Math.max(row - by, 0), endCol: Math.min(endCol + by, cols), endRow: Math.min(endRow + by, rows) };
}

/** Sweeps away from the sun, carrying the heights below which all of it, and any of it, is hidden. */
function castShadows({ patch: { cols, rows }, heights, cell }: Ground, light: Uint8Array, changed: Span): void {
  const run = cell * Math.SQRT2;
  const all = new Float32Array(cols + rows).fill(-1e6);
  const any = all.slice();
  for (let row = 0; row < rows; row++) {
    const first = Math.max(changed.col - (changed.endRow - 1) + row, 0);
    const end = Math.min(changed.endCol - changed.row + row, cols);
    for (let col = first, d = rows - row + first, i = row * cols + first; col < end; col++, d++, i++) {
      const h = heights[i];
      light[4 * i] = 255 * MathUtils.clamp((h - all[d] + 0.4 * run) / (any[d] - all[d] + 0.4 * run), 0, 1);
      all[d] = Math.max(all[d], h) - run * (SUN_SLOPE + SUN_SPREAD);
      any[d] = Math.max(any[d], h) - run * (SUN_SLOPE - SUN_SPREAD);
    }
  }
}

/** Hides sky from ground that lies below its surroundings, at three scales. */
function occlude({ patch: { cols, rows }, heights, cell }: Ground, light: Uint8Array, span: Span): void {
  const around = grown(span, SKY_REACH, cols, rows);
  const stride = around.endCol - around.col + 1;
  const sums = new Float64Array(stride * (around.endRow - around.row + 1));
  for (let row = 0; row < around.endRow - around.row; row++) {
    for (let col = 0, sum = 0; col < stride - 1; col++) {
      sum += heights[(around.row + row) * cols + around.col + col];
      sums[(row + 1) * stride + col + 1] = sums[row * stride + col + 1] + sum;
    }
  }
  for (let row = span.row; row < span.endRow; row++) {
    for (let col = span.col, i = row * cols + col; col < span.endCol; col++, i++) {
      let hidden = 0;
      for (let reach = 2; reach <= SKY_REACH; reach *= 4) {
        const down = Math.min(reach, row, rows - 1 - row);
        const across = Math.min(reach, col, cols - 1 - col);
        const north = (row - around.row - down) * stride + col - around.col;
        const south = north + (2 * down + 1) * stride;
        const sum = sums[south + across + 1] - sums[south - across] - sums[north + across + 1] + sums[north - across];
        const mean = sum / ((2 * down + 1) * (2 * across + 1));
        hidden += MathUtils.clamp((1.5 * (mean - heights[i])) / (reach * cell), 0, 0.6);
      }
      light[4 * i + 1] = 255 / (1 + hidden);
    }
  }
}

/** No shadow falls farther from a thing than this many times its height. */
const SHADE_REACH = 3;

/** Works out the share of the sun that trees and rocks let through, for pixels cell metres wide: around some of them, or all over. */
export function reshade(scatter: Scatter, shade: Uint8Array, cols: number, cell: number, around?: number[]): void {
  const rows = shade.length / cols;
  let span = around ? { col: cols, row: rows, endCol: 0, endRow: 0 } : { col: 0, row: 0, endCol: cols, endRow: rows };
  for (const i of around ?? []) {
    const [col, row] = [Math.floor(scatter.x(i) / cell), Math.floor(scatter.z(i) / cell)];
    const own = grown({ col, row, endCol: col, endRow: row }, Math.ceil((SHADE_REACH * scatter.size(i)) / cell) + 3, cols, rows);
    span = { col: Math.min(span.col, own.col), row: Math.min(span.row, own.row), endCol: Math.max(span.endCol, own.endCol), endRow: Math.max(span.endRow, own.endRow) };
  }
  for (let row = span.row; row < span.endRow; row++) shade.fill(255, row * cols + span.col, row * cols + span.endCol);
  for (let i = 0; i < scatter.count; i++) {
    const x = scatter.x(i) / cell - 0.5;
    const z = scatter.z(i) / cell - 0.5;
    const far = (SHADE_REACH * scatter.size(i)) / cell + 3;
    if (x + far < span.col || x - far > span.endCol || z + far < span.row || z - far > span.endRow || !scatter.stands(i)) continue;
    const shape = scatter.shape(i);
    const radius = (GIRTH[shape] * scatter.size(i)) / cell;
    const length = (0.8 * scatter.size(i)) / cell / SUN_SLOPE + radius;
    const strength = 0.85 * Math.min(1, 2 * radius);
    const reach = length * Math.SQRT1_2 + 1;
    for (let row = Math.max(span.row, Math.floor(z - radius)); row < Math.min(span.endRow, z + reach); row++) {
      const diagonal = x + row - z;
      const end = Math.min(span.endCol, diagonal + 1.5 * radius + 1);
      for (let col = Math.max(span.col, Math.floor(diagonal - 1.5 * radius)); col < end; col++) {
        const along = ((col - x + row - z) * Math.SQRT1_2 + radius / 2) / length;
        if (along < 0 || along > 1) continue;
        const width = radius * (shape === "conifer" ? Math.min(6 * along, 1.15 * (1 - along)) : 2 * Math.sqrt(along * (1 - along)));
        shade[row * cols + col] *= 1 - strength * MathUtils.clamp(width - Math.abs(col - diagonal) * Math.SQRT1_2 + 0.5, 0, 1);
      }
    }
  }
}
