// How a piece of ground looks. Tiles and the volume both draw it this way, so that their join does not show.
import { SRGBColorSpace, type Texture } from "three";
import { depthByte, type Ground } from "./ground";
import type { Uniforms } from "./shading";
import { bytes, floats } from "./textures";

/** The finished ground, without haze. Open is the share of the sun and of the sky that the volume lets through. */
export const FINISHED = `
uniform sampler2D surfaceMap, colourMap, shadeMap, marksMap, paintMap;
uniform bool showScatter, showLayout;

vec3 normalOf(vec4 surface) {
  vec2 lean = (surface.xy * 255.0 - 128.0) / 127.0;
  return normalize(vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.002)), lean.y));
}
vec3 finishedGround(vec3 p, vec2 texel, vec4 surface, vec4 light, vec2 open) {
  vec2 size = vec2(textureSize(colourMap, 0)), uv = p.xz / extent, pixel = uv * (size - 1.0) + 0.5;
  // On a cliff the pattern leans with height, so that it does not smear down the face.
  vec2 q = p.xz + p.y * vec2(0.9, -0.7);
  float fine = grain(9.0 * q), middle = grain(1.3 * q.yx), broad = grain(0.12 * q);
  vec3 albedo = texture(colourMap, (pixel + 0.6 * vec2(fine, middle)) / size, -1.0).rgb;
#ifdef PAINT
  vec4 paint = texture(paintMap, texel + 0.4 * vec2(fine, middle) / vec2(textureSize(paintMap, 0)));
  albedo = albedo * (1.0 - paint.a) + paint.rgb;
#endif
  albedo *= (1.0 + 0.22 * fine + 0.16 * middle + 0.1 * broad) * (1.0 + 0.25 * grain(55.0 * q));
  float sun = open.r * light.r * (showScatter ? texture(shadeMap, uv).r : 1.0), depth = depthOf(surface.b);
  vec3 seen = albedo * lightOn(normalOf(surface), sun, open.g * light.g * (0.5 + surface.a));
  seen = mix(seen, water(albedo, 1.5 * depth, p, sun), smoothstep(0.01, 0.09, depth));
  if (showLayout) {
    vec4 mark = texture(marksMap, uv, -1.5);
    seen = mix(seen, mark.rgb, mark.a * smoothstep(25.0, 120.0, distance(p, cameraPosition)));
  }
  return seen;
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

export class Surface {
  readonly uniforms: Uniforms;
  private readonly textures: Texture[];
  private readonly bytes: Uint8Array<ArrayBuffer>;

  constructor(private readonly ground: Ground) {
    const { cols, rows } = ground.patch;
    this.bytes = surfaceOf(ground);
    this.textures = [floats(ground.heights, cols, rows), bytes(this.bytes, cols, rows)];
    if (ground.paint) this.textures.push(Object.assign(bytes(ground.paint, cols, rows), { colorSpace: SRGBColorSpace }));
    this.uniforms = { heightMap: { value: this.textures[0] }, surfaceMap: { value: this.textures[1] }, paintMap: { value: this.textures.at(2) } };
  }

  /** Takes its own samples from pieces of a world of that size, and reports whether it had any. */
  write(pieces: Ground[], samples: [number, number]): boolean {
    if (pieces.filter((piece) => this.ground.write(piece, samples)).length === 0) return false;
    this.ground.measure();
    surfaceOf(this.ground, this.bytes);
    for (const texture of this.textures) texture.needsUpdate = true;
    return true;
  }

  dispose(): void {
    for (const texture of this.textures) texture.dispose();
  }
}
