// One square of terrain. All tiles share a few flat grids, which the vertex shader lifts.
import { Box3, BufferAttribute, BufferGeometry, Mesh, type ShaderMaterial, Vector3, Vector4 } from "three";
import { type Cover, COVERED } from "./cover";
import type { Ground } from "./ground";
import { material, type Uniforms } from "./shading";
import { FINISHED, Surface } from "./surface";

export const TILE_CELLS = 128;

const grids = new Map<number, BufferGeometry>();

/** x and z count a tile's cells. y is 1 on the outer ring: a skirt, which hangs down to close the cracks between levels. */
function gridOf(stride: number): BufferGeometry {
  let grid = grids.get(stride);
  if (grid) return grid;
  const side = TILE_CELLS / stride + 3;
  const held = (i: number) => Math.min(Math.max(i - 1, 0) * stride, TILE_CELLS);
  const positions: number[] = [];
  const indices: number[] = [];
  for (let row = 0, i = 0; row < side; row++) {
    for (let col = 0; col < side; col++, i++) {
      positions.push(held(col), Number(col % (side - 1) === 0 || row % (side - 1) === 0), held(row));
      if (row > 0 && col > 0) indices.push(i - side - 1, i - 1, i, i - side - 1, i, i - side);
    }
  }
  grid = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(positions), 3)).setIndex(indices);
  grids.set(stride, grid);
  return grid;
}

const PLACED = `
uniform sampler2D heightMap;
uniform vec4 place; // x and z of the first sample, metres to a cell, and the skirt's hem
uniform vec2 margin;
uniform float floorHeight;
varying vec3 p;
varying vec2 texel;
centroid varying float cut, hanging;`;

const HEM_VERTEX = `${PLACED}
void main() {
  cut = hanging = 0.0;
  p = vec3(position.x, max(position.y, floorHeight), position.z);
  texel = ((p.xz - place.xy) / place.z + 0.5) / vec2(textureSize(heightMap, 0));
  gl_Position = project(p);
}`;

const VERTEX = `${PLACED}
void main() {
  hanging = position.y;
  vec2 at = position.xz + margin, spot = min(place.xy + at * place.z, extent);
  p = vec3(spot.x, texelFetch(heightMap, ivec2(at), 0).r, spot.y);
  bool edge = any(lessThan(min(spot, extent - spot), vec2(0.01 * place.z)));
  cut = edge ? position.y * (p.y - floorHeight) : 0.0;
  if (position.y > 0.5) p.y = edge ? floorHeight : max(place.w, floorHeight);
  texel = (at + 0.5) / vec2(textureSize(heightMap, 0));
  gl_Position = project(p);
}`;

const FRAGMENT = `${FINISHED}${COVERED}
uniform bool finished;
varying vec3 p;
varying vec2 texel;
centroid varying float cut, hanging;

void main() {
  vec4 surface = texture(surfaceMap, texel), light = lightAt(p.xz);
  vec3 seen;
  if (finished) {
    seen = finishedGround(p, texel, surface, light, vec2(1.0));
  } else {
    // White light and no haze, so that a stage's colours match its legend.
    vec2 size = vec2(textureSize(colourMap, 0));
    vec3 n = normalOf(surface);
    seen = texture(colourMap, (p.xz / extent * (size - 1.0) + 0.5) / size, -1.0).rgb * light.g * (0.25 + 0.25 * n.y + max(dot(n, SUN), 0.0) * (0.4 + 0.6 * light.r));
  }
  if (cut > 0.01) seen = vec3(0.075, 0.056, 0.043) * (1.0 + 0.3 * grain(vec2((p.x + p.z) / 40.0, 0.4 * p.y)));
#ifdef HOLED
  // The volume draws no water, and no edge of the world.
  else if (covered(p.xz) && (hanging > 0.0 || surface.b < 0.004)) discard;
#endif
  gl_FragColor = film(finished ? hazed(seen, p) : seen);
}`;

export class Tile {
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly box: Box3;
  private readonly surface: Surface;
  /** A skirt along the volume's edge, and what it was made for. */
  private hem: Mesh<BufferGeometry, ShaderMaterial> | undefined;
  private hemmed: { stride: number; cover: number } | undefined;

  /** The tile starts at sample (x, z). Its ground has a margin, so that slopes agree across tiles. */
  constructor(readonly ground: Ground, x: number, z: number, uniforms: Uniforms) {
    const { patch, cell, low, high } = ground;
    const spacing = cell / patch.step;
    this.surface = new Surface(ground);
    const own = {
      // In a match a finer neighbour may have a pit of any depth, so the skirt reaches the floor.
      place: { value: new Vector4(patch.x * spacing, patch.z * spacing, cell, ground.paint ? -1e9 : low - 4 * cell) },
      margin: { value: [(x - patch.x) / patch.step, (z - patch.z) / patch.step] },
    };
    this.mesh = new Mesh(gridOf(2), material({ ...uniforms, ...this.surface.uniforms, ...own }, VERTEX, FRAGMENT));
    this.mesh.material.defines = { PAINT: Boolean(ground.paint), HOLED: false };
    this.mesh.frustumCulled = false;
    const corner = new Vector3(x * spacing, low, z * spacing);
    this.box = new Box3(corner, corner.clone().addScalar(TILE_CELLS * cell).setY(high));
  }

  /** Readies it to be drawn with every stride-th sample, and without the ground that the volume has. */
  fit(stride: number, cover: Cover): void {
    const { mesh } = this;
    mesh.geometry = gridOf(stride);
    if (this.hemmed?.stride === stride && this.hemmed.cover === cover.version) return;
    this.hemmed = { stride, cover: cover.version };
    const holed = cover.meets(this.box);
    if (holed !== mesh.material.defines.HOLED) {
      mesh.material.defines.HOLED = holed;
      mesh.material.needsUpdate = true;
    }
    if (holed && !this.hem) {
      this.hem = new Mesh(new BufferGeometry(), material(mesh.material.uniforms, HEM_VERTEX, FRAGMENT));
      this.hem.material.defines = { PAINT: Boolean(this.ground.paint) };
      mesh.add(Object.assign(this.hem, { frustumCulled: false }));
    }
    if (!this.hem) return;
    this.hem.geometry.dispose();
    this.hem.geometry = cover.hemOf(this.box, stride * this.ground.cell, (x, z) => this.drawnAt(x, z, stride));
  }

  /** The height of its triangles. */
  private drawnAt(x: number, z: number, stride: number): number {
    const { min } = this.box;
    const side = stride * this.ground.cell;
    const [u, v] = [(x - min.x) / side, (z - min.z) / side];
    const corner = (i: number, j: number) => this.ground.at(min.x + (Math.floor(u) + i) * side, min.z + (Math.floor(v) + j) * side);
    const [more, less] = [Math.max(u % 1, v % 1), Math.min(u % 1, v % 1)];
    return (1 - more) * corner(0, 0) + (more - less) * (u % 1 > v % 1 ? corner(1, 0) : corner(0, 1)) + less * corner(1, 1);
  }

  write(pieces: Ground[], samples: [number, number]): void {
    if (!this.surface.write(pieces, samples)) return;
    this.box.min.y = this.ground.low;
    this.box.max.y = this.ground.high;
    this.hemmed = undefined;
  }

  dispose(): void {
    this.mesh.material.dispose();
    this.hem?.material.dispose();
    this.hem?.geometry.dispose();
    this.surface.dispose();
  }
}
