// Reads the server's packed trees and rocks.

export const SHAPES = ["rock", "bush", "tree", "conifer"] as const;
export type Shape = (typeof SHAPES)[number];

/** Each shape's radius, as a share of its height. */
export const GIRTH: Record<Shape, number> = { rock: 0.85, bush: 0.7, tree: 0.38, conifer: 0.22 };

/** A thing follows ground that has moved by up to this many metres, and is gone from any other. */
const MAX_LIFT = 1;

const BYTES = 20;
const FLOATS = BYTES / 4;

export class Scatter {
  readonly count: number;
  private readonly floats: Float32Array;
  private readonly bytes: Uint8Array;
  private readonly lifts: Float32Array;

  constructor(packed: ArrayBuffer, private readonly origin: { x: number; z: number }) {
    this.count = packed.byteLength / BYTES;
    this.floats = new Float32Array(packed);
    this.bytes = new Uint8Array(packed);
    this.lifts = new Float32Array(this.count);
  }

  /** Takes the server's lifts, and returns the things that came or went. */
  lift(packed: ArrayBuffer): number[] {
    const [indices, lifts] = [new Uint32Array(packed), new Float32Array(packed)];
    const changed: number[] = [];
    for (let at = 0; at < indices.length; at += 2) {
      const i = indices[at];
      const stood = this.stands(i);
      this.lifts[i] = lifts[at + 1];
      if (stood !== this.stands(i)) changed.push(i);
    }
    return changed;
  }

  stands(i: number): boolean {
    return Math.abs(this.lifts[i]) <= MAX_LIFT;
  }

  x(i: number): number {
    return this.floats[FLOATS * i] - this.origin.x;
  }

  y(i: number): number {
    return this.floats[FLOATS * i + 1] + this.lifts[i];
  }

  z(i: number): number {
    return this.floats[FLOATS * i + 2] - this.origin.z;
  }

  size(i: number): number {
    return this.floats[FLOATS * i + 3];
  }

  /** Red, green or blue in sRGB, from 0 to 1. */
  colour(i: number, channel: number): number {
    return this.bytes[BYTES * i + 16 + channel] / 255;
  }

  shape(i: number): Shape {
    return SHAPES[this.bytes[BYTES * i + 19]];
  }
}
