// How the volume looks: as the terrain where it is the ground's own surface, and as rock elsewhere.
import { COVERED } from "./cover";
import { FINISHED } from "./surface";

export const ROCK_VERTEX = `
attribute vec4 facing, tint;
varying vec3 p, n, colour;
varying float risen, own;
void main() {
  n = facing.xyz;
  risen = facing.w;
  own = tint.a;
  colour = pow(tint.rgb, vec3(2.2));
  gl_Position = project(p = position);
}`;

export const ROCK_FRAGMENT = `${FINISHED}${COVERED}
uniform highp sampler3D dayMap;
uniform vec3 dayCorner, place; // x and z of the ground's first sample, and metres to a cell
uniform vec2 depths; // the heights between which the x-ray's colours run
uniform bool xray;
varying vec3 p, n, colour;
varying float risen; // -1 under the ground, 0 on it, and 1 over it
varying float own; // 1 where it has a material

// From three sides, so that nothing stretches.
float solidGrain(vec3 q, vec3 share) {
  return dot(share, vec3(grain(q.zy), grain(q.xz + 31.0), grain(q.xy + 57.0)));
}

void main() {
  vec3 facing = normalize(n), toEye = cameraPosition - p;
  float away = length(toEye);
  if (xray) {
    if (risen > -0.5 || !gl_FrontFacing) discard;
    vec3 tone = mix(vec3(0.2, 0.12, 0.55), vec3(0.95, 0.5, 0.12), smoothstep(depths.x, depths.y, p.y));
    gl_FragColor = film(tone * (0.12 + 0.45 * max(dot(facing, toEye / away), 0.0) + 0.3 * max(dot(facing, SUN), 0.0)));
    return;
  }
  vec2 texel = ((p.xz - place.xy) / place.z + 0.5) / vec2(textureSize(surfaceMap, 0));
  vec4 light = lightAt(p.xz);
  vec2 day = textureLod(dayMap, ((p + 0.6 * facing - dayCorner + 0.5) / vec3(textureSize(dayMap, 0)).xzy).xzy, 0.0).rg;
  day = vec2(smoothstep(0.25, 0.75, day.r), day.g * day.g);
  float bare = max(abs(risen), own);
  vec3 seen = vec3(0.0);
  if (bare < 0.99) seen = finishedGround(p, texel, texture(surfaceMap, texel), light, mix(vec2(1.0), day, inland(p.xz)));
  if (bare > 0.01) {
    vec3 share = facing * facing * facing * facing;
    share /= length(share);
    float fine = solidGrain(60.0 * p, share), middle = solidGrain(11.0 * p, share), broad = solidGrain(vec3(1.1, 3.6, 1.1) * p, share);
    float crack = 1.0 - smoothstep(0.0, 0.07, abs(broad + 0.12 * middle));
    vec3 albedo = colour * (1.0 + 0.2 * fine + 0.16 * middle + 0.22 * broad) * (1.0 - 0.22 * crack);
    vec3 bumped = normalize(facing + 0.16 * vec3(fine, middle, -fine) + 0.12 * vec3(middle, broad, middle));
    float turned = max(dot(bumped, toEye / away), 0.0);
    float lamp = (1.0 - smoothstep(0.0, 0.7, day.g)) * (0.16 + 0.84 * turned * sqrt(turned)) / (1.0 + away * away / 110.0);
    vec3 rock = albedo * (lightOn(bumped, day.r * light.r, day.g * light.g) + vec3(1.15, 1.08, 0.95) * lamp + vec3(0.008, 0.01, 0.016));
    seen = mix(seen, rock, smoothstep(0.2, 0.8, bare + 0.12 * (middle + fine)));
  }
  gl_FragColor = film(mix(seen, hazed(seen, p), max(day.g, 1.0 - abs(risen))));
}`;
