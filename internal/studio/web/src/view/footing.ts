// Where a walker can stand and go: on the terrain, or between the volume's floors, walls and ceilings.
import { Ray, Vector3 } from "three";
import type { Land } from "./land";

export const EYE_METRES = 1.8;
/** In metres: the highest step, the least room for a stooping walker, and the distance kept from rock. */
const [STEP, STOOP, MARGIN] = [0.7, 1.1, 0.4];
/** A way is tried in pieces no longer than this. */
const PACE = 0.25;
/** A coarser mesh may lack a passage. */
const COARSEST_LEVEL = 1;
const [UP, DOWN] = [new Vector3(0, 1, 0), new Vector3(0, -1, 0)];
/** Keeps an upright ray off the lattice's edges, which it could slip between. */
const ASIDE = new Vector3(0.00037, 0, 0.00061);

/** The air that a point is in, or else the first that is over it. It is undefined while the volume there is not known. */
function gapAt({ terrain, volume }: Land, point: Vector3): { floor: number; ceiling: number } | undefined {
  const ground = terrain.heightAt(point.x, point.z);
  const level = volume.levelAt(point.x, point.z);
  if (level === undefined || level > COARSEST_LEVEL) return volume.holds(point) ? undefined : { floor: ground, ceiling: Infinity };
  const from = point.clone().add(ASIDE);
  const over = volume.cast(new Ray(from, UP), Infinity);
  if (!over || over.normal.y < 0) return { floor: volume.cast(new Ray(from, DOWN), Infinity)?.point.y ?? ground, ceiling: over?.point.y ?? Infinity };
  return { floor: over.point.y, ceiling: volume.cast(new Ray(from.setY(over.point.y + 0.01), UP), Infinity)?.point.y ?? Infinity };
}

/** The height of the eye of a walker who is put at a point. */
export function stand(land: Land, point: Vector3): number {
  const gap = gapAt(land, point);
  return gap ? Math.max(Math.min(gap.floor + EYE_METRES, gap.ceiling - MARGIN), (gap.floor + Math.min(gap.ceiling, gap.floor + 1)) / 2) : point.y;
}

/** Returns where the eye comes to, on its way from one place toward another. It slides along walls. */
export function stride(land: Land, from: Vector3, to: Vector3): Vector3 {
  if (land.volume.empty) return to.clone().setY(stand(land, to));
  const eye = from.clone().setY(stand(land, from));
  const way = to.clone().sub(from).setY(0);
  const paces = Math.ceil(way.length() / PACE);
  for (let i = 0; i < paces; i++) {
    const pace = way.clone().divideScalar(paces);
    const wall = wallAhead(land, eye, pace);
    if (wall && wallAhead(land, eye, pace.projectOnPlane(wall))) break;
    const next = eye.clone().add(pace);
    const gap = gapAt(land, next);
    if (!gap || gap.ceiling - gap.floor < STOOP) break;
    eye.copy(next.setY(stand(land, next)));
  }
  return eye;
}

/** The level normal of any rock in the way. The ground's own slopes can all be climbed, as on the terrain. */
function wallAhead(land: Land, eye: Vector3, pace: Vector3): Vector3 | undefined {
  const floor = gapAt(land, eye)?.floor ?? eye.y - EYE_METRES;
  for (const y of [eye.y, floor + STEP]) {
    const hit = land.volume.cast(new Ray(eye.clone().setY(y).add(ASIDE), pace.clone().normalize()), pace.length() + MARGIN);
    if (hit && (hit.normal.y < 0 || Math.abs(hit.point.y - land.terrain.heightAt(hit.point.x, hit.point.z)) > 0.15)) return hit.normal.setY(0).normalize();
  }
  return undefined;
}
