// Lines over the view: the brush's ring and the features. They are SVG, so that moving the cursor costs no frame.
import { find } from "../dom";
import type { Feature } from "../state";
import type { Viewer } from "../view/viewer";
import type { Spot } from "./tools";

const RING_POINTS = 72;
const DOT_PIXELS = 3;

/** Without y, it lies on the ground. */
type Place = { x: number; y?: number; z: number };

export class Outlines {
  constructor(private readonly viewer: Viewer) {}

  ring(centre: Spot | null, radius: number): void {
    find("ring").setAttribute("d", centre && radius ? this.circle(radius, (u, v) => ({ x: centre.x + u, z: centre.z + v })) : "");
  }

  ball(centre: Spot | null, radius: number): void {
    const circles = ({ x, y, z }: Spot) =>
      this.circle(radius, (u, v) => ({ x: x + u, y, z: z + v })) + this.circle(radius, (u, v) => ({ x: x + u, y: y + v, z })) + this.circle(radius, (u, v) => ({ x, y: y + v, z: z + u }));
    find("ring").setAttribute("d", centre ? circles(centre) : "");
  }

  private circle(radius: number, place: (u: number, v: number) => Place): string {
    return this.line(Array.from({ length: RING_POINTS + 1 }, (_, i) => place(radius * Math.cos((2 * Math.PI * i) / RING_POINTS), radius * Math.sin((2 * Math.PI * i) / RING_POINTS))));
  }

  draft(points: Spot[], closed: boolean): void {
    const dots = points.map((p) => this.line([p]).replace(/.+/, `$&m${-DOT_PIXELS} ${-DOT_PIXELS}h${2 * DOT_PIXELS}v${2 * DOT_PIXELS}h${-2 * DOT_PIXELS}z`));
    find("draft").setAttribute("d", this.line(points, closed) + dots.join(""));
  }

  features(id: "placed" | "chosen", features: Feature[]): void {
    find(id).setAttribute("d", features.map(({ kind, points }) => this.line(points.map(([x, y, z]) => ({ x, y, z })), kind === "plate")).join(""));
  }

  /** The line breaks where it goes behind the eye. */
  private line(points: Place[], closed = false): string {
    let pen = "M";
    const parts = [...points, ...points.slice(0, Number(closed))].map(({ x, y, z }) => {
      const p = this.viewer.project(x, z, y);
      const part = p ? `${pen}${p.x.toFixed(1)} ${p.y.toFixed(1)}` : "";
      pen = p ? "L" : "M";
      return part;
    });
    return parts.join("");
  }
}
