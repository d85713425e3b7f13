// The light, sky, water and haze that all materials share. They follow the pictures of pcgd draw.
import { DoubleSide, type IUniform, MathUtils, RepeatWrapping, ShaderMaterial, type Texture } from "three";
import { bytes, mipmapped } from "./textures";

export type Uniforms = Record<string, IUniform>;

const GRAIN_SIDE = 256;

/** A tile of value noise with four octaves. */
function makeGrain(): Texture {
  const sums = new Float32Array(GRAIN_SIDE ** 2);
  MathUtils.seededRandom(1);
  for (let period = 2; period <= 16; period *= 2) {
    const side = GRAIN_SIDE / period;
    const lattice = Float32Array.from({ length: side * side }, () => MathUtils.seededRandom());
    const at = (x: number, z: number) => lattice[(Math.floor(z) % side) * side + (Math.floor(x) % side)];
    for (let i = 0; i < sums.length; i++) {
      const x = (i % GRAIN_SIDE) / period + 0.37;
      const z = Math.floor(i / GRAIN_SIDE) / period + 0.61;
      const u = MathUtils.smoothstep(x % 1, 0, 1);
      sums[i] += MathUtils.lerp(MathUtils.lerp(at(x, z), at(x + 1, z), u), MathUtils.lerp(at(x, z + 1), at(x + 1, z + 1), u), MathUtils.smoothstep(z % 1, 0, 1));
    }
  }
  const texture = mipmapped(bytes(Uint8Array.from(sums, (sum) => (255 * sum) / 4), GRAIN_SIDE, GRAIN_SIDE));
  return Object.assign(texture, { wrapS: RepeatWrapping, wrapT: RepeatWrapping });
}

const grainMap = { value: makeGrain() };

const COMMON = `
uniform sampler2D grainMap, lightMap;
uniform vec2 extent;
uniform float lightCell, hazeDistance;
const vec3 SUN = vec3(-0.593, 0.545, -0.593), SUN_LIGHT = vec3(1.42, 1.3, 1.04);
const vec3 HORIZON = vec3(0.6, 0.73, 0.95), ZENITH = vec3(0.09, 0.28, 0.66);

float grain(vec2 p) {
  return 3.2 * (texture(grainMap, mat2(0.8, -0.6, 0.6, 0.8) * p / 128.0).r - 0.5);
}
vec4 lightAt(vec2 p) {
  return textureLod(lightMap, (p / lightCell + 0.5) / vec2(textureSize(lightMap, 0)), 0.0);
}
float depthOf(float code) {
  return 1.5 * code / (1.0 - code);
}
vec3 lightOn(vec3 n, float sun, float sky) {
  return SUN_LIGHT * max(dot(n, SUN), 0.0) * sun * (0.6 + 0.4 * sky)
    + vec3(0.3, 0.385, 0.51) * sky * (0.6 + 0.4 * n.y - 0.26 * (n.x + n.z))
    + vec3(0.13, 0.135, 0.125) * sky * (1.0 - n.y);
}
vec3 clearSky(float slope) {
  return slope > 0.0 ? mix(HORIZON, ZENITH, slope / (slope + 0.15)) : mix(HORIZON, vec3(0.3, 0.39, 0.52), min(-1.5 * slope, 1.0));
}
vec3 water(vec3 bed, float depth, vec3 p, float sun) {
  vec3 body = mix(vec3(0.041, 0.235, 0.243), vec3(0.005, 0.045, 0.117), depth / (depth + 3.0));
  body = mix(body, bed * vec3(0.42, 0.78, 0.76), 0.55 / (1.0 + depth * (1.2 + 0.3 * depth)));
  float down = abs(normalize(p - cameraPosition).y), ripple = 0.05 * grain(3.0 * p.xz) + 0.03 * grain(0.4 * p.zx);
  return mix(body * lightOn(vec3(0, 1, 0), 0.25 + 0.75 * sun, 1.0), clearSky(abs(down + ripple)), 0.02 + 0.55 * pow(clamp(1.0 - down - ripple, 0.0, 1.0), 6.0));
}
vec3 hazed(vec3 c, vec3 p) {
  // The air thins with height, which keeps a view from above clear.
  float d = distance(p, cameraPosition) / (hazeDistance + 30.0 * abs(cameraPosition.y - p.y));
  d *= 1.2 * d / (d + 0.07);
  return mix(c, HORIZON, d / (d + vec3(1.5, 1.25, 0.95)));
}
vec4 film(vec3 c) {
  return vec4(pow(mix(max(c, 0.0), 1.0 - 0.5 * exp(1.0 - 2.0 * c), step(0.5, c)), vec3(1.0 / 2.2)), 1.0);
}
`;

const PROJECT = `
vec4 project(vec3 p) {
  return projectionMatrix * viewMatrix * vec4(p, 1.0);
}
`;

/** The uniforms must include those of the world that COMMON declares. */
export function material(uniforms: Uniforms, vertex: string, fragment: string): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...uniforms, grainMap },
    vertexShader: COMMON + PROJECT + vertex,
    fragmentShader: COMMON + fragment,
    side: DoubleSide,
  });
}
