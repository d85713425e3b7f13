// How much sun and sky reach into the volume, on a lattice of one metre.
import { SQUARE } from "./cover";

/** What is at a point of the lattice, as bits. Neither is set in the open air. */
const [ROCK, UNDER_GROUND] = [1, 2];
const UNKNOWN = 4;

/** The points of a square, from the height low upward, indexed [y][z][x]. */
export interface Rocks {
  low: number;
  points: Uint8Array;
}

const LAYER = SQUARE * SQUARE;
/** Light goes no farther than a square's side, so the squares around one decide its light, and neighbours agree. */
const REACH = SQUARE - 2;
const SIDE = 3 * SQUARE;
const [EAST, SOUTH, UP] = [1, SIDE, SIDE * SIDE];
const TO_SUN = UP - EAST - SOUTH;
/** Points along a side of the result, which has one more than the square all round. */
export const LIT_SIDE = SQUARE + 3;

/** Takes three rows of three squares, and returns two bytes for each point of the middle one: sun and sky. */
export function daylight(around: (Rocks | undefined)[], { low, points }: Rocks): Uint8Array {
  const layers = points.length / LAYER;
  // Rock that has been added to a neighbour may stand higher, and cast a shadow.
  const block = gather(around, low, layers + REACH);
  const sky = flood(block);
  const light = new Uint8Array(2 * LIT_SIDE * LIT_SIDE * layers);
  const sun = new Int8Array(block.length).fill(-1);
  const sunAt = (i: number) => (sun[i] < 0 ? (sun[i] = Number(sunny(block, i))) : sun[i]);
  for (let y = 0, at = 0; y < layers; y++) {
    for (let z = 0; z < LIT_SIDE; z++) {
      for (let x = 0, i = y * UP + (z + SQUARE - 1) * SOUTH + SQUARE - 1; x < LIT_SIDE; x++, i++, at += 2) {
        // Rock takes the light of the air beside it, so that filtering does not darken a surface.
        let from = i;
        if (block[i] & ROCK) for (const way of WAYS) if (sky[i + way] > sky[from]) from = i + way;
        light[at] = sky[from] > 0 ? 255 * sunAt(from) : 0;
        light[at + 1] = (255 * sky[from]) / REACH;
      }
    }
  }
  return light;
}

const WAYS = [UP, EAST, -EAST, SOUTH, -SOUTH, -UP];

function gather(around: (Rocks | undefined)[], low: number, layers: number): Uint8Array {
  const block = new Uint8Array(UP * layers).fill(UNKNOWN);
  around.forEach((rocks, n) => {
    if (!rocks) return;
    for (let y = 0; y < layers; y++) {
      const layer = (y + low - rocks.low) * LAYER;
      for (let z = 0, i = y * UP + Math.floor(n / 3) * SQUARE * SOUTH + (n % 3) * SQUARE; z < SQUARE; z++, i += SOUTH) {
        if (layer < 0 || layer >= rocks.points.length) block.fill(layer < 0 ? ROCK | UNDER_GROUND : 0, i, i + SQUARE);
        else for (let x = 0; x < SQUARE; x++) block[i + x] = rocks.points[layer + z * SQUARE + x];
      }
    }
  });
  return block;
}

/** Air with no rock over it has all the light, and each step through other air loses one. */
function flood(block: Uint8Array): Uint8Array {
  const sky = new Uint8Array(block.length);
  let edge: number[] = [];
  for (let top = block.length - UP; top < block.length; top++) {
    for (let i = top; i >= 0 && !(block[i] & (ROCK | UNKNOWN)); i -= UP) sky[i] = REACH;
  }
  const dark = (i: number) => sky[i] === 0 && !(block[i] & (ROCK | UNKNOWN));
  for (let i = 0; i < block.length; i++) {
    if (dark(i) && (sky[i + EAST] === REACH || sky[i - EAST] === REACH || sky[i + SOUTH] === REACH || sky[i - SOUTH] === REACH)) edge.push(i);
  }
  for (const i of edge) sky[i] = REACH - 1;
  // What wraps round the block's sides fades before it reaches the middle.
  for (let level = REACH - 2; level > 0; level--) {
    const next: number[] = [];
    for (const i of edge) {
      for (const way of WAYS) {
        if (!dark(i + way)) continue;
        sky[i + way] = level;
        next.push(i + way);
      }
    }
    edge = next;
  }
  return sky;
}

/** The ground's shadows on itself are the terrain's, so in the open only added rock casts one. */
function sunny(block: Uint8Array, start: number): boolean {
  let under = true;
  for (let step = 0, i = start; step < REACH && i < block.length; step++, i += TO_SUN) {
    under &&= Boolean(block[i] & UNDER_GROUND);
    if (block[i] & ROCK && (under || !(block[i] & UNDER_GROUND))) return false;
  }
  return !under;
}
