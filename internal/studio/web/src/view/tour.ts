// Takes the camera to the entrance of a route through the volume, and along it.
import { type Camera, CurvePath, LineCurve3, Vector3 } from "three";
import { find, press } from "../dom";
import { EYE_METRES } from "./footing";

const METRES_A_SECOND = 5;
/** The camera looks at the route this many metres on, which rounds its corners. */
const AHEAD = 6;
/** A tour goes on from where the camera is, if that is this near the route. */
const NEAR_METRES = 8;

export class Tour {
  private ways: CurvePath<Vector3>[] = [];
  private chosen = 0;
  private metres = 0;
  /** When it last moved, if it is under way. */
  private movedAt: number | undefined;

  constructor(private readonly camera: Camera) {}

  show(ways: Vector3[][]): void {
    this.ways = ways.map((points) => Object.assign(new CurvePath<Vector3>(), { curves: points.slice(1).map((to, i) => new LineCurve3(points[i], to)) }));
    if (this.chosen >= ways.length) {
      this.chosen = 0;
      this.stop();
    }
    find("entrance").hidden = find("follow").hidden = ways.length === 0;
  }

  /** Goes to the entrance, or from there to that of the next route. */
  enter(): void {
    const offset = this.camera.position.clone().sub(this.at(0));
    if (Math.hypot(offset.x, offset.z) < 0.1) this.chosen = (this.chosen + 1) % this.ways.length;
    this.goTo(0);
  }

  goTo(metres: number): void {
    this.stop();
    this.metres = Math.min(Math.max(metres, 0), this.ways[this.chosen].getLength());
    this.place();
  }

  toggle(): void {
    if (this.movedAt !== undefined) return this.stop();
    const length = this.ways[this.chosen].getLength();
    let nearest = NEAR_METRES;
    this.metres = 0;
    for (let metres = 0; metres < length; metres++) {
      const distance = this.at(metres).distanceTo(this.camera.position);
      if (distance < nearest) [nearest, this.metres] = [distance, metres < length - 2 ? metres : 0];
    }
    this.movedAt = performance.now();
    press(find("follow"), true);
  }

  stop(): void {
    this.movedAt = undefined;
    press(find("follow"), false);
  }

  /** Moves for the time since the last call, and reports whether it was under way. */
  advance(): boolean {
    if (this.movedAt === undefined) return false;
    const now = performance.now();
    const length = this.ways[this.chosen].getLength();
    this.metres = Math.min(this.metres + METRES_A_SECOND * Math.min((now - this.movedAt) / 1000, 1), length);
    this.movedAt = now;
    this.place();
    if (this.metres === length) this.stop();
    return true;
  }

  /** Where the eye is, so far along. */
  private at(metres: number): Vector3 {
    const way = this.ways[this.chosen];
    return way.getPoint(Math.min(Math.max(metres / way.getLength(), 0), 0.999999)).add(new Vector3(0, EYE_METRES, 0));
  }

  private place(): void {
    const { camera, metres } = this;
    camera.position.copy(this.at(metres));
    camera.lookAt(this.at(metres + AHEAD).sub(this.at(metres - 1)).add(camera.position));
  }
}
