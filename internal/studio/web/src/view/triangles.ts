// Rays against a mesh, quickly enough for every step of a walk.
import { Box3, type Ray, Vector3 } from "three";

/** Indices that share a box. A mesher's neighbouring triangles lie close together. */
const RUN = 3 * 48;

export interface Hit {
  point: Vector3;
  distance: number;
  /** Out of the rock. */
  normal: Vector3;
}

const [a, b, c, point] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/** Whether a ray enters a box within some distance. */
export function enters(ray: Ray, box: Box3, far: number): boolean {
  return box.containsPoint(ray.origin) || (ray.intersectBox(box, point)?.distanceTo(ray.origin) ?? Infinity) < far;
}

export class Triangles {
  private boxes: Box3[] | undefined;

  constructor(private readonly positions: Float32Array, private readonly indices: Uint32Array) {}

  /** With only, it sees the fronts of those triangles whose first vertex passes. */
  cast(ray: Ray, far: number, only?: (vertex: number) => boolean): Hit | undefined {
    const { positions, indices } = this;
    let hit: Hit | undefined;
    this.boxes ??= Array.from({ length: Math.ceil(indices.length / RUN) }, (_, run) => {
      const box = new Box3();
      for (const vertex of indices.subarray(run * RUN, (run + 1) * RUN)) box.expandByPoint(a.fromArray(positions, 3 * vertex));
      return box.expandByScalar(0.001);
    });
    this.boxes.forEach((box, run) => {
      if (!enters(ray, box, far)) return;
      for (let i = run * RUN; i < Math.min((run + 1) * RUN, indices.length); i += 3) {
        if (only && !only(indices[i])) continue;
        const met = ray.intersectTriangle(a.fromArray(positions, 3 * indices[i]), b.fromArray(positions, 3 * indices[i + 1]), c.fromArray(positions, 3 * indices[i + 2]), Boolean(only), point);
        if (!met || met.distanceTo(ray.origin) >= far) continue;
        far = met.distanceTo(ray.origin);
        hit = { point: met.clone(), distance: far, normal: b.clone().sub(a).cross(c.sub(a)).normalize() };
      }
    });
    return hit;
  }
}
