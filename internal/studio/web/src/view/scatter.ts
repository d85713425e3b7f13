// Reads the server's packed trees and rocks.

export const SHAPES = ["rock", "bush", "tree", "conifer"] as const;
export type Shape = (typeof SHAPES)[number];

/** Each shape's radius, as a share of its height. */
export const GIRTH: Record<Shape, number> = { rock: 0.85, bush: 0.7, tree: 0.38, conifer: 0.22 };

const BYTES = 20;
const FLOATS = BYTES / 4;

export class Scatter {
  readonly count: number;
  private readonly floats: Float32Array;
  private readonly bytes: Uint8Array;

  constructor(packed: ArrayBuffer, private readonly origin: { x: number; z: number }) {
    this.count = packed.byteLength / BYTES;
    this.floats = new Float32Array(packed);
    this.bytes = new Uint8Array(packed);
  }

  x(i: number): number {
    return this.floats[FLOATS * i] - this.origin.x;
  }

  y(i: number): number {
    return this.floats[FLOATS * i + 1];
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
