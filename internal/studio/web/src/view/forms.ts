// The forms of trees and rocks, one unit tall.
import { GIRTH, type Shape } from "./scatter";

/** A ring about the axis: its height, its radius as a share of the girth, and how much light gets in to it. Bark has none. */
type Ring = [height: number, radius: number, open: number];

export interface Form {
  positions: number[];
  /** A normal, then the ring's light. */
  normals: number[];
  /** How ragged the foliage is there, from 0 to 1. */
  fringes: number[];
  indices: number[];
}

function turn(form: Form, shape: Shape, sides: number, rough: number, rings: Ring[]): void {
  rings.forEach(([height, radius, open], r) => {
    const first = form.positions.length / 3;
    const up = shape === "conifer" ? 0.55 : 2.2 * height - (shape === "tree" ? 1.1 : 0.5);
    for (let s = 0; s < sides; s++) {
      const angle = (2 * Math.PI * (s + r / 2)) / sides;
      const wobble = rough * (shape === "conifer" ? (s % 2) * 2 - 1 + 0.6 * Math.sin(7.3 * (first + s)) : Math.sin(12.9 * (first + s) ** 2));
      const out = GIRTH[shape] * radius * (1 + wobble);
      form.positions.push(out * Math.cos(angle), height - 0.1 * wobble * radius, out * Math.sin(angle));
      form.normals.push(Math.cos(angle), up, Math.sin(angle), open * (1 + 0.6 * wobble));
      form.fringes.push(shape === "rock" || open === 0 ? 0 : shape === "conifer" ? Number(radius > 0) : 0.92);
      if (r === 0) continue;
      const [a, b] = [first + s, first + ((s + 1) % sides)];
      if (radius > 0) form.indices.push(a, b, b - sides);
      if (rings[r - 1][1] > 0) form.indices.push(a, b - sides, a - sides);
    }
  });
}

export function formOf(shape: Shape, near: boolean): Form {
  const form: Form = { positions: [], normals: [], fringes: [], indices: [] };
  if (near && (shape === "tree" || shape === "conifer")) turn(form, shape, 5, 0, [[-0.1, 0.09, 0], [0.5, 0.05, 0]]);
  if (shape === "conifer") {
    const tiers = near ? 10 : 3;
    for (let tier = 0; tier < tiers; tier++) {
      const t = tier / tiers;
      const foot = (near ? 0.14 : 0.04) + 0.86 * t;
      turn(form, shape, near ? 14 : 5, near ? 0.17 : 0, [[foot, 1.1 * (1 - t), 0.8 + 0.2 * t], [Math.min(1, foot + 1.6 / tiers), 0, (near ? 0.2 : 0.3) + 0.75 * t]]);
    }
    return form;
  }
  const foot = shape === "tree" ? (near ? 0.22 : 0.1) : -0.4;
  const count = near ? (shape === "rock" ? 4 : 8) : 3;
  const rings = Array.from({ length: count + 1 }, (_, r): Ring => {
    const t = r / count;
    return [foot + ((1 - foot) * (1 - Math.cos(Math.PI * t))) / 2, r % count ? Math.sin(Math.PI * t) : 0, 0.45 + 0.55 * t];
  });
  turn(form, shape, near ? (shape === "rock" ? 7 : 12) : 5, 0.2, rings);
  return form;
}
