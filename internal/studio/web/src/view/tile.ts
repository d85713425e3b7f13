// One square of terrain. All tiles share a few flat grids, which the vertex shader lifts.
import { Box3, BufferAttribute, BufferGeometry, Mesh, type ShaderMaterial, SRGBColorSpace, type Texture, Vector3, Vector4 } from "three";
import { depthByte, type Ground } from "./ground";
import { material, type Uniforms } from "./shading";
import { bytes, floats } from "./textures";

export const TILE_CELLS = 128;

const grids = new Map<number, BufferGeometry>();

/** x and z count a tile's cells. y is 1 on the outer ring: a skirt, which hangs down to close the cracks between levels. */
export function gridOf(stride: number): BufferGeometry {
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

const VERTEX = `
uniform sampler2D heightMap;
uniform vec4 place; // x and z of the first sample, metres to a cell, and the skirt's hem
uniform vec2 margin;
uniform float floorHeight;
varying vec3 p;
varying vec2 texel;
centroid varying float cut;
void main() {
  vec2 at = position.xz + margin, spot = min(place.xy + at * place.z, extent);
  p = vec3(spot.x, texelFetch(heightMap, ivec2(at), 0).r, spot.y);
  bool edge = any(lessThan(min(spot, extent - spot), vec2(0.01 * place.z)));
  cut = edge ? position.y * (p.y - floorHeight) : 0.0;
  if (position.y > 0.5) p.y = edge ? floorHeight : max(place.w, floorHeight);
  texel = (at + 0.5) / vec2(textureSize(heightMap, 0));
  gl_Position = project(p);
}`;

const FRAGMENT = `
uniform sampler2D surfaceMap, colourMap, shadeMap, marksMap, paintMap;
uniform bool finished, showScatter, showLayout;
varying vec3 p;
varying vec2 texel;
centroid varying float cut;

void main() {
  vec4 surface = texture(surfaceMap, texel), light = lightAt(p.xz);
  vec2 lean = (surface.xy * 255.0 - 128.0) / 127.0, size = vec2(textureSize(colourMap, 0));
  vec3 n = normalize(vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.002)), lean.y)), seen;
  vec2 uv = p.xz / extent, pixel = uv * (size - 1.0) + 0.5;
  float away = distance(p, cameraPosition);
  if (finished) {
    // On a cliff the pattern leans with height, so that it does not smear down the face.
    vec2 q = p.xz + p.y * vec2(0.9, -0.7);
    float fine = grain(9.0 * q), middle = grain(1.3 * q.yx), broad = grain(0.12 * q);
    vec3 albedo = texture(colourMap, (pixel + 0.6 * vec2(fine, middle)) / size, -1.0).rgb;
#ifdef PAINT
    vec4 paint = texture(paintMap, texel + 0.4 * vec2(fine, middle) / vec2(textureSize(paintMap, 0)));
    albedo = albedo * (1.0 - paint.a) + paint.rgb;
#endif
    albedo *= (1.0 + 0.22 * fine + 0.16 * middle + 0.1 * broad) * (1.0 + 0.25 * grain(55.0 * q));
    float sun = light.r * (showScatter ? texture(shadeMap, uv).r : 1.0), depth = depthOf(surface.b);
    seen = albedo * lightOn(n, sun, light.g * (0.5 + surface.a));
    seen = mix(seen, water(albedo, 1.5 * depth, p, sun), smoothstep(0.01, 0.09, depth));
    if (showLayout) {
      vec4 mark = texture(marksMap, uv, -1.5);
      seen = mix(seen, mark.rgb, mark.a * smoothstep(25.0, 120.0, away));
    }
  } else {
    // White light and no haze, so that a stage's colours match its legend.
    seen = texture(colourMap, pixel / size, -1.0).rgb * light.g * (0.25 + 0.25 * n.y + max(dot(n, SUN), 0.0) * (0.4 + 0.6 * light.r));
  }
  if (cut > 0.01) seen = vec3(0.075, 0.056, 0.043) * (1.0 + 0.3 * grain(vec2((p.x + p.z) / 40.0, 0.4 * p.y)));
  gl_FragColor = film(finished ? hazed(seen, p) : seen);
}`;

/** Four bytes for each sample: the normal's x and z, the depth of water, and how much the sample stands out. */
function surfaceOf({ patch: { cols, rows }, heights: h, depths, cell }: Ground, surface = new Uint8Array(4 * h.length)): Uint8Array<ArrayBuffer> {
  for (let row = 0, i = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, i++) {
      const west = h[col > 0 ? i - 1 : i];
      const east = h[col < cols - 1 ? i + 1 : i];
      const north = h[row > 0 ? i - cols : i];
      const south = h[row < rows - 1 ? i + cols : i];
      const scale = 127 / Math.sqrt((west - east) ** 2 + (north - south) ** 2 + 4 * cell * cell);
      surface[4 * i] = 128.5 + (west - east) * scale;
      surface[4 * i + 1] = 128.5 + (north - south) * scale;
      surface[4 * i + 2] = depthByte(depths[i]);
      surface[4 * i + 3] = 128 + Math.max(-60, Math.min(30, (25 * (4 * h[i] - west - east - north - south)) / cell));
    }
  }
  return surface;
}

export class Tile {
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly box: Box3;
  private readonly textures: Texture[];
  private readonly surface: Uint8Array<ArrayBuffer>;

  /** The tile starts at sample (x, z). Its ground has a margin, so that slopes agree across tiles. */
  constructor(readonly ground: Ground, x: number, z: number, uniforms: Uniforms) {
    const { patch, cell, low, high } = ground;
    const spacing = cell / patch.step;
    this.surface = surfaceOf(ground);
    this.textures = [floats(ground.heights, patch.cols, patch.rows), bytes(this.surface, patch.cols, patch.rows)];
    if (ground.paint) this.textures.push(Object.assign(bytes(ground.paint, patch.cols, patch.rows), { colorSpace: SRGBColorSpace }));
    const own = {
      heightMap: { value: this.textures[0] },
      surfaceMap: { value: this.textures[1] },
      paintMap: { value: this.textures.at(2) },
      // In a match a finer neighbour may have a pit of any depth, so the skirt reaches the floor.
      place: { value: new Vector4(patch.x * spacing, patch.z * spacing, cell, ground.paint ? -1e9 : low - 4 * cell) },
      margin: { value: [(x - patch.x) / patch.step, (z - patch.z) / patch.step] },
    };
    this.mesh = new Mesh(gridOf(2), material({ ...uniforms, ...own }, VERTEX, FRAGMENT));
    this.mesh.material.defines = { PAINT: Boolean(ground.paint) };
    this.mesh.frustumCulled = false;
    const corner = new Vector3(x * spacing, low, z * spacing);
    this.box = new Box3(corner, corner.clone().addScalar(TILE_CELLS * cell).setY(high));
  }

  /** Shows what has been written to its ground. */
  renew(): void {
    this.ground.measure();
    surfaceOf(this.ground, this.surface);
    this.box.min.y = this.ground.low;
    this.box.max.y = this.ground.high;
    for (const texture of this.textures) texture.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.material.dispose();
    for (const texture of this.textures) texture.dispose();
  }
}
