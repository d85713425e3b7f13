// The squares of the world in which the volume is drawn, and the terrain is not.
import { type Box3, BufferAttribute, BufferGeometry, Vector2, type Vector3 } from "three";
import type { Uniforms } from "./shading";
import { bytes } from "./textures";

/** A square's side in metres. Square (0, 0) starts at the world's origin. */
export const SQUARE = 16;
/** Squares along a side of the map. All that are drawn lie within it. */
export const COVER_SIDE = 256;

export type Place = Record<"x" | "z", number>;

export const keyOf = (x: number, z: number) => `${x},${z}`;

export const COVERED = `
uniform sampler2D coverMap;
uniform vec2 coverCorner;
bool covered(vec2 p) {
  // The volume has only those square metres that are wholly within the world.
  vec2 metre = floor(p - coverCorner) + coverCorner;
  if (any(lessThan(min(metre, extent - metre - 1.0), vec2(-0.0005)))) return false;
  return texelFetch(coverMap, clamp(ivec2((p - coverCorner) / ${SQUARE}.0), 0, ${COVER_SIDE - 1}), 0).r > 0.5;
}
// From 0 where the terrain takes over, to 1 a few metres within.
float inland(vec2 p) {
  return smoothstep(0.75, 0.95, textureLod(coverMap, (p - coverCorner) / ${SQUARE * COVER_SIDE}.0, 0.0).r);
}`;

export class Cover {
  /** Changes with the squares. */
  version = 0;
  private places = new Map<string, Place>();
  private readonly pixels = new Uint8Array(COVER_SIDE ** 2);
  private readonly map = bytes(this.pixels, COVER_SIDE, COVER_SIDE);
  private readonly corner = new Vector2();
  readonly uniforms: Uniforms = { coverMap: { value: this.map }, coverCorner: { value: this.corner } };

  constructor(private readonly origin: Vector3) {}

  /** The north-west corner of a square, in the view's metres. */
  cornerOf({ x, z }: Place): Place {
    return { x: x * SQUARE - this.origin.x, z: z * SQUARE - this.origin.z };
  }

  keyAt(x: number, z: number): string {
    return keyOf(Math.floor((x + this.origin.x) / SQUARE), Math.floor((z + this.origin.z) / SQUARE));
  }

  set(places: Place[]): void {
    if (places.length === this.places.size && places.every(({ x, z }) => this.places.has(keyOf(x, z)))) return;
    this.places = new Map(places.map((place) => [keyOf(place.x, place.z), place]));
    // The map's rim stays empty, and stands for all that is beyond it.
    const first = { x: Math.min(...places.map(({ x }) => x)) - 1, z: Math.min(...places.map(({ z }) => z)) - 1 };
    this.pixels.fill(0);
    for (const { x, z } of places) this.pixels[(z - first.z) * COVER_SIDE + x - first.x] = 255;
    this.corner.set(this.cornerOf(first).x, this.cornerOf(first).z);
    this.map.needsUpdate = true;
    this.version++;
  }

  meets(box: Box3): boolean {
    return this.within(box).length > 0;
  }

  /**
   * A skirt for a tile, along the edge of the squares. It hangs from the tile's own triangles, which are
   * cell metres wide, and so closes the crack where they are higher than the volume's. The volume has one too.
   */
  hemOf({ min, max }: Box3, cell: number, heightAt: (x: number, z: number) => number): BufferGeometry {
    const positions: number[] = [];
    const hang = (along: "x" | "z", corner: Place) => {
      const across = along === "x" ? "z" : "x";
      if (corner[across] < min[across] || corner[across] > max[across]) return;
      const [from, to] = [Math.max(corner[along], min[along]), Math.min(corner[along] + SQUARE, max[along])];
      // The line bends where it crosses a cell's side or its diagonal.
      const bends = [from, to];
      for (const start of [min[along], min[along] + corner[across] - min[across]]) {
        for (let at = start + cell * Math.ceil((from - start) / cell); at < to; at += cell) bends.push(at);
      }
      const tops = bends.sort((a, b) => a - b).map((at) => ({ ...corner, [along]: at })).map(({ x, z }) => [x, heightAt(x, z), z]);
      const foot = ([x, , z]: number[]) => [x, -1e9, z];
      tops.slice(1).forEach((top, i) => positions.push(...tops[i], ...top, ...foot(top), ...tops[i], ...foot(top), ...foot(tops[i])));
    };
    for (const { x, z } of this.within({ min, max })) {
      for (const side of [0, 1]) {
        if (!this.places.has(keyOf(x + 2 * side - 1, z))) hang("z", this.cornerOf({ x: x + side, z }));
        if (!this.places.has(keyOf(x, z + 2 * side - 1))) hang("x", this.cornerOf({ x, z: z + side }));
      }
    }
    return new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(positions), 3));
  }

  private within({ min, max }: Pick<Box3, "min" | "max">): Place[] {
    return [...this.places.values()].filter((place) => {
      const { x, z } = this.cornerOf(place);
      return x <= max.x && x + SQUARE >= min.x && z <= max.z && z + SQUARE >= min.z;
    });
  }

  dispose(): void {
    this.map.dispose();
  }
}
