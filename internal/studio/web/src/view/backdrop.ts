// What lies beyond the world: the sky, and the sea about an island.
import { Mesh, Path, PlaneGeometry, Shape, ShapeGeometry, Vector2 } from "three";
import type { Ground } from "./ground";
import { material, type Uniforms } from "./shading";

/** How many of the world's widths the view reaches. */
export const REACH = 60;
/** Water this deep along most of the world's edge is taken for a sea. */
const SEA_DEPTH = 3;

export function skyOf(uniforms: Uniforms): Mesh {
  const vertex = `
    varying vec3 ray;
    void main() {
      ray = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0) * mat3(viewMatrix);
      gl_Position = vec4(position.xy, 1.0, 1.0);
    }`;
  const fragment = `
    varying vec3 ray;
    void main() {
      float run = length(ray.xz) + 1e-4, slope = ray.y / run;
      vec2 p = ray.xz / (max(ray.y, 0.0) + 0.08 * run);
      float cloud = grain(1.3 * p + 90.0) + 0.45 * grain(5.0 * p.yx) + 0.15 * grain(19.0 * p);
      gl_FragColor = film(mix(clearSky(slope), vec3(1.05, 1.03, 1.0), 0.7 * smoothstep(0.1, 0.95, cloud) * clamp(7.0 * slope, 0.0, 1.0)));
    }`;
  // Last, so that only the pixels left over are shaded.
  return Object.assign(new Mesh(new PlaneGeometry(2, 2), material(uniforms, vertex, fragment)), { frustumCulled: false, renderOrder: 1 });
}

function seaLevel({ patch: { cols, rows }, heights, depths }: Ground): number | undefined {
  const edge: number[] = [];
  for (let col = 0; col < cols; col++) edge.push(col, (rows - 1) * cols + col);
  for (let row = 0; row < rows; row++) edge.push(row * cols, row * cols + cols - 1);
  const levels = edge.filter((i) => depths[i] >= SEA_DEPTH).map((i) => heights[i]);
  return levels.length > edge.length / 2 ? levels.sort((a, b) => a - b)[levels.length >> 1] : undefined;
}

export function seaOf(uniforms: Uniforms, ground: Ground, extent: Vector2): Mesh[] {
  const level = seaLevel(ground);
  if (level === undefined) return [];
  const outline = (out: number) =>
    [[-out, -out], [extent.x + out, -out], [extent.x + out, extent.y + out], [-out, extent.y + out]].map(([x, z]) => new Vector2(x, z));
  const ring = new Shape(outline((REACH / 2) * extent.length()));
  // It laps over the edge, to hide the seam.
  ring.holes.push(new Path(outline(-ground.cell)));
  const geometry = new ShapeGeometry(ring).rotateX(Math.PI / 2).translate(0, level + 0.05, 0);
  const fragment = `
    varying vec3 p;
    void main() {
      float offshore = distance(p.xz, clamp(p.xz, vec2(0.0), extent));
      gl_FragColor = film(hazed(water(vec3(0.3), 1.5 * depthOf(lightAt(p.xz).b) + offshore / 3.0, p, 1.0), p));
    }`;
  return [new Mesh(geometry, material(uniforms, "varying vec3 p; void main() { gl_Position = project(p = position); }", fragment))];
}
