// The camera, which orbits or walks, and stays put when the world is rebuilt.
import { MathUtils, MOUSE, PerspectiveCamera, Ray, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { find, press } from "../dom";
import { REACH } from "./backdrop";
import { EYE_METRES, stand, stride } from "./footing";
import type { Land } from "./land";
import { Tour } from "./tour";
import { Walker } from "./walker";

/** The near plane's distance where a wall may be at arm's length. */
const NEAR_ROCK = 0.15;
const HELP = {
  orbit: "Drag to orbit · right-drag to pan · scroll to zoom · double-click to centre",
  walk: "Drag to look · W A S D to walk · Shift to run · double-click to go there",
  orbitWithTool: "Right-drag or Alt-drag to orbit · middle-drag or Shift-right-drag to pan · scroll to zoom",
  walkWithTool: "Right-drag to look · W A S D to walk · Shift to run",
};

export class Rig {
  readonly camera = new PerspectiveCamera(45);
  private readonly orbit: OrbitControls;
  private readonly walker: Walker;
  private readonly beforeWalk = new Vector3();
  /** Where the walker's eye was in the last frame. */
  private readonly stood = new Vector3();
  private readonly tour = new Tour(this.camera);
  private land: Land | undefined;
  private tool = false;

  constructor(private readonly canvas: HTMLCanvasElement, private readonly onChange: () => void) {
    this.orbit = Object.assign(new OrbitControls(this.camera, canvas), { screenSpacePanning: false, minDistance: 3, maxPolarAngle: 1.65 });
    this.orbit.addEventListener("change", onChange);
    this.walker = new Walker(this.camera, canvas, () => {
      this.tour.stop();
      onChange();
    });
    find("orbit").onclick = () => this.setWalking(false);
    find("walk").onclick = () => this.setWalking(true);
    find("home").onclick = () => this.home();
    find("entrance").onclick = () => this.visit(() => this.tour.enter());
    find("follow").onclick = () => this.visit(() => this.tour.toggle());
    canvas.addEventListener("pointerdown", () => this.tour.stop());
    this.showHelp();
    addEventListener("hashchange", () => this.followAddress());
  }

  /** Moves the camera only for the first world, or one that has little ground in common with the last. */
  enter(land: Land): void {
    const last = this.land;
    this.land = land;
    this.tour.show(land.ways);
    const size = land.box.max.clone().setY(0).length();
    this.orbit.maxDistance = 5 * land.box.getSize(new Vector3()).length();
    if (!last) {
      this.home();
      this.followAddress();
      return;
    }
    const shift = last.origin.clone().sub(land.origin);
    this.camera.position.add(shift);
    this.stood.add(shift);
    this.orbit.target.add(shift);
    if (shift.length() > size || Math.abs(Math.log2(last.box.max.clone().setY(0).length() / size)) > 2.5) this.home();
  }

  /** While a tool has the left button, the others do all that it did. */
  makeWay(tool: boolean): void {
    this.tool = tool;
    this.orbit.mouseButtons = { LEFT: MOUSE.ROTATE, MIDDLE: tool ? MOUSE.PAN : MOUSE.DOLLY, RIGHT: tool ? MOUSE.ROTATE : MOUSE.PAN };
    this.showHelp();
  }

  private showHelp(): void {
    find("help").textContent = HELP[`${this.walker.enabled ? "walk" : "orbit"}${this.tool ? "WithTool" : ""}`];
  }

  /** Walks to a point, or orbits about it. */
  goTo(point: Vector3): void {
    if (this.walker.enabled) {
      this.tour.stop();
      // A little short of it, since it may be on a wall.
      const back = this.camera.position.clone().sub(point).clampLength(0, 0.5);
      this.stood.copy(this.camera.position.addVectors(point, back));
    } else {
      this.orbit.target.copy(point);
      this.orbit.update();
    }
    this.onChange();
  }

  /** Readies the camera for a frame, and reports whether it is still moving. */
  settle(land: Land): boolean {
    const { camera, canvas, walker } = this;
    const eye = camera.position;
    const walking = walker.enabled && walker.advance();
    const touring = this.tour.advance();
    if (walker.enabled && !touring) {
      eye.clamp(land.box.min.clone().setY(-Infinity), land.box.max.clone().setY(Infinity));
      eye.copy(stride(land, this.stood, eye));
    } else if (!walker.enabled) {
      eye.y = Math.max(eye.y, stand(land, eye));
    }
    this.stood.copy(eye);
    const least = land.terrain.heightAt(eye.x, eye.z) + EYE_METRES;
    if (!walker.enabled) camera.lookAt(this.orbit.target);
    camera.aspect = canvas.clientWidth / Math.max(canvas.clientHeight, 1);
    camera.near = land.volume.holds(eye) ? NEAR_ROCK : Math.max(0.3, (eye.y - least) / 20, land.box.distanceToPoint(eye) / 4);
    camera.far = REACH * land.box.getSize(new Vector3()).length();
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return walking || touring;
  }

  /** Starts walking, from wherever place puts the camera. */
  private visit(place: () => void): void {
    this.setWalking(true);
    place();
    this.stood.copy(this.camera.position);
    this.canvas.focus();
    this.onChange();
  }

  private home(): void {
    if (!this.land) return;
    this.setWalking(false);
    const { box } = this.land;
    const size = box.getSize(new Vector3());
    const narrowness = Math.max(1, (1.3 * this.canvas.clientHeight) / Math.max(this.canvas.clientWidth, 1));
    box.getCenter(this.orbit.target).setY(box.min.y);
    this.camera.position.copy(this.orbit.target).addScaledVector(new Vector3(-0.33, 0.68, 0.66), 1.1 * size.length() * narrowness);
    this.orbit.update();
    this.onChange();
  }

  /** An address that ends in #eye=X,Z,HEADING,HEIGHT places the camera, as --eye does for pcgd draw. With #walk=X,Y,Z,HEADING,PITCH it stands there, and with #route=METRES on the route. */
  private followAddress(): void {
    const address = new URLSearchParams(location.hash.slice(1));
    const metres = Number(address.get("route") ?? NaN);
    if (this.land?.ways.length && Number.isFinite(metres)) return this.visit(() => this.tour.goTo(metres));
    const numbers = (address.get("walk") ?? address.get("eye"))?.split(",").map(Number) ?? [];
    if (!this.land || numbers.length < 3 || !numbers.every(Number.isFinite)) return;
    if (address.has("walk")) {
      const [x, y, z, heading = 0, pitch = 0] = numbers;
      const place = new Vector3(x, y, z).sub(this.land.origin);
      return this.visit(() => {
        this.camera.position.copy(place);
        this.camera.rotation.set(MathUtils.degToRad(pitch), -MathUtils.degToRad(heading), 0, "YXZ");
      });
    }
    const [x, z, heading, height = EYE_METRES] = numbers;
    this.setWalking(false);
    const eye = this.camera.position.set(x, 0, z).sub(this.land.origin);
    eye.y = this.land.terrain.heightAt(eye.x, eye.z) + height;
    const angle = MathUtils.degToRad(heading);
    const ray = new Ray(eye, new Vector3(Math.sin(angle), (-0.35 * height) / (height + 100), -Math.cos(angle)).normalize());
    this.orbit.target.copy(this.land.hit(ray) ?? ray.at(10 * height + 100, new Vector3()));
    this.orbit.update();
    this.onChange();
  }

  private setWalking(walking: boolean): void {
    if (!this.land || walking === this.walker.enabled) return;
    const { position } = this.camera;
    const { target } = this.orbit;
    this.tour.stop();
    this.walker.enabled = walking;
    this.orbit.enabled = !walking;
    if (walking) {
      this.beforeWalk.subVectors(position, target);
      position.copy(target);
      // From far off no spot has been chosen, so start where a player would.
      const spawn = this.land.sites.at(0);
      if (spawn && this.beforeWalk.length() > this.land.box.max.x) {
        position.copy(spawn.foot);
        this.camera.lookAt(target);
        this.camera.translateZ(-2);
      }
      position.y += EYE_METRES / 2;
      this.stood.copy(position);
      this.walker.level();
      this.canvas.focus();
    } else {
      target.copy(position).y -= EYE_METRES;
      position.addVectors(target, this.beforeWalk);
      this.orbit.update();
    }
    press(find("walk"), walking);
    press(find("orbit"), !walking);
    this.showHelp();
    this.onChange();
  }
}
