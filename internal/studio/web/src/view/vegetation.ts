// Trees and rocks: detailed near the eye, plain further off, and thinned where they shrink to specks.
import { BufferAttribute, type DataTexture, type Frustum, Group, InstancedBufferGeometry, Mesh, type ShaderMaterial, Sphere, type Vector3 } from "three";
import { formOf } from "./forms";
import { type Scatter, type Shape, SHAPES } from "./scatter";
import { material, type Uniforms } from "./shading";
import { floats } from "./textures";

/** Software WebGL pays for each instance as for a draw call, so one instance holds this many things: a row of the texture. */
const ROW = 128;
/** The most things of one shape that are drawn in detail, and plainly. */
const MAX_NEAR = 3072;
const MAX_FAR = 131072;
/** Sizes on screen, as angles: detail begins at the first, and thinning at the second. */
const NEAR_ANGLE = 0.04;
const THIN_ANGLE = 0.004;
/** A plant that looms larger than this would hide everything, and is left out. */
const BLINDING_ANGLE = 1.5;

const VERTEX = `
uniform sampler2D things;
attribute vec4 facing;
attribute float copy, fringe;
varying float ragged;
varying vec3 p, colour;
void main() {
  vec4 place = texelFetch(things, ivec2(2.0 * copy, gl_InstanceID), 0), paint = texelFetch(things, ivec2(2.0 * copy + 1.0, gl_InstanceID), 0);
  float c = cos(97.0 * paint.a), s = sin(97.0 * paint.a), open = min(facing.w, 1.0);
  mat3 spin = mat3(c, 0, s, 0, 1, 0, -s, 0, c);
  p = place.xyz + place.w * (spin * position);
  vec4 light = lightAt(place.xz);
  vec3 albedo = pow(paint.rgb, vec3(2.2)) * (0.8 + 0.45 * fract(31.0 * paint.a));
  if (open == 0.0) { albedo = vec3(0.087, 0.055, 0.038); open = 0.6; }
  colour = albedo * (lightOn(normalize(spin * facing.xyz), light.r * open, 0.35 + 0.65 * open) + SUN_LIGHT * (0.06 + 0.16 * light.r) * open);
  ragged = fringe;
  gl_Position = project(p);
}`;

const FRAGMENT = `
varying vec3 p, colour;
varying float ragged;
void main() {
  float leaf = 0.0;
#ifdef NEAR
  leaf = grain(16.0 * p.xz) + 0.7 * (grain(21.0 * p.xy) + grain(21.0 * p.zy));
  if (ragged > 0.0 && ragged - 0.55 * leaf > 1.03) discard;
#endif
  gl_FragColor = film(hazed(colour * (1.0 + (0.25 + 0.45 * ragged) * leaf), p));
}`;

/** The things of one form that are in view. */
class Batch {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly texture: DataTexture;
  private readonly data: Float32Array;
  private count = 0;

  constructor(shape: Shape, near: boolean, private readonly capacity: number, uniforms: Uniforms) {
    const { positions, normals, fringes, indices } = formOf(shape, near);
    const rows = Math.ceil(capacity / ROW);
    this.data = new Float32Array(8 * ROW * rows);
    this.texture = floats(this.data, 2 * ROW, rows);
    const vertices = positions.length / 3;
    const attribute = (size: number, value: (i: number) => number) => new BufferAttribute(new Float32Array(ROW * vertices * size).map((_, i) => value(i)), size);
    const geometry = new InstancedBufferGeometry();
    geometry.setAttribute("position", attribute(3, (i) => positions[i % positions.length]));
    geometry.setAttribute("facing", attribute(4, (i) => normals[i % normals.length]));
    geometry.setAttribute("fringe", attribute(1, (i) => fringes[i % vertices]));
    geometry.setAttribute("copy", attribute(1, (i) => Math.floor(i / vertices)));
    geometry.setIndex(new BufferAttribute(new Uint32Array(ROW * indices.length).map((_, i) => indices[i % indices.length] + vertices * Math.floor(i / indices.length)), 1));
    this.mesh = new Mesh(geometry, material({ ...uniforms, things: { value: this.texture } }, VERTEX, FRAGMENT));
    this.mesh.material.defines = { NEAR: near };
    this.mesh.frustumCulled = false;
  }

  add(scatter: Scatter, i: number, chance: number): boolean {
    if (this.count === this.capacity) return false;
    const { data } = this;
    const at = 8 * this.count++;
    data[at] = scatter.x(i);
    data[at + 1] = scatter.y(i);
    data[at + 2] = scatter.z(i);
    data[at + 3] = scatter.size(i);
    for (let channel = 0; channel < 3; channel++) data[at + 4 + channel] = scatter.colour(i, channel);
    data[at + 7] = chance;
    return true;
  }

  /** Sends what was added, and starts afresh. */
  flush(): void {
    const rows = Math.ceil(this.count / ROW);
    this.data.fill(0, 8 * this.count, 8 * ROW * rows);
    this.mesh.geometry.instanceCount = rows;
    this.mesh.visible = this.texture.needsUpdate = rows > 0;
    this.count = 0;
  }
}

export class Vegetation {
  readonly group = new Group();
  private readonly batches = new Map<Shape, { near: Batch; far: Batch; share: number }>();

  constructor(private readonly scatter: Scatter, uniforms: Uniforms) {
    const counts = { rock: 0, bush: 0, tree: 0, conifer: 0 };
    for (let i = 0; i < scatter.count; i++) counts[scatter.shape(i)]++;
    for (const shape of SHAPES.filter((s) => counts[s] > 0)) {
      const near = new Batch(shape, true, Math.min(counts[shape], MAX_NEAR), uniforms);
      const far = new Batch(shape, false, Math.min(counts[shape], MAX_FAR), uniforms);
      this.batches.set(shape, { near, far, share: (0.9 * MAX_FAR) / counts[shape] });
      this.group.add(near.mesh, far.mesh);
    }
  }

  update(eye: Vector3, frustum: Frustum, rough: boolean): void {
    const { scatter } = this;
    const bounds = new Sphere();
    const coarseness = rough ? 4 : 1;
    for (let i = 0; i < scatter.count; i++) {
      if (!scatter.stands(i)) continue;
      bounds.center.set(scatter.x(i), scatter.y(i), scatter.z(i));
      bounds.radius = scatter.size(i);
      const angle = bounds.radius / bounds.center.distanceTo(eye) / coarseness;
      const chance = (Math.imul(i + 1, 0x9e3779b1) >>> 0) / 2 ** 32;
      const batch = this.batches.get(scatter.shape(i));
      // A shape with more things than a batch holds thins sooner, and so evenly.
      if (!batch || chance > (angle / THIN_ANGLE) ** 2 * Math.min(1, batch.share) || !frustum.intersectsSphere(bounds)) continue;
      if (angle * coarseness > BLINDING_ANGLE && scatter.shape(i) !== "rock") continue;
      if (angle < NEAR_ANGLE || !batch.near.add(scatter, i, chance)) batch.far.add(scatter, i, chance);
    }
    for (const { near, far } of this.batches.values()) {
      near.flush();
      far.flush();
    }
  }

  dispose(): void {
    for (const { near, far } of this.batches.values()) {
      near.texture.dispose();
      far.texture.dispose();
    }
  }
}
