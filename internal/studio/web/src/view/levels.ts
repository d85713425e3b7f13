// Which squares of the volume are drawn, and how finely.
import { COVER_SIDE, keyOf, type Place } from "./cover";

/** A level gives way to the next beyond this many metres from the eye. */
const REACHES = [32, 80];
/** A square keeps a finer level for this much farther, so that a camera at rest on the line asks for nothing. */
const SLACK = 6;
/** Beyond the nearest this many, the terrain stays. */
const MAX_SQUARES = 1024;

/** The keys of three rows of three squares. */
export function around({ x, z }: Place): string[] {
  return [-1, 0, 1].flatMap((dz) => [-1, 0, 1].map((dx) => keyOf(x + dx, z + dz)));
}

/** Returns the level for each square that should be drawn, nearest first. */
export function choose(squares: (Place & { distance: number; level?: number })[]): Map<string, number> {
  const levelAt = (distance: number) => REACHES.filter((reach) => distance > reach).length;
  const sorted = squares.sort((a, b) => a.distance - b.distance);
  const chosen = sorted.filter(({ x, z }) => Math.max(Math.abs(x - sorted[0].x), Math.abs(z - sorted[0].z)) < COVER_SIDE / 2 - 2).slice(0, MAX_SQUARES);
  return new Map(chosen.map(({ x, z, distance, level }) => [keyOf(x, z), level === levelAt(distance - SLACK) ? level : levelAt(distance)]));
}

/** Spells the levels around a square. The ground of one that is not drawn is the terrain's. */
export function spell(place: Place, levels: Map<string, number>): string {
  return around(place).map((key) => levels.get(key) ?? "-").join("");
}
