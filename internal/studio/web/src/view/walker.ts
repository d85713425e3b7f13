// Walking: drag to look about, and keys to move.
import { type Camera, Euler, MathUtils, Vector3 } from "three";

const METRES_A_SECOND = { walk: 6, run: 40 };
const RADIANS_A_PIXEL = 0.004;

/** Each key's way, as right and back. */
const WAYS: Record<string, [number, number] | undefined> = {
  KeyW: [0, -1], KeyS: [0, 1], KeyA: [-1, 0], KeyD: [1, 0],
  ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0],
};

/** Whether the key is for the control that has the focus. */
function wantsKey({ target, code }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches(code.startsWith("Arrow") ? "input, select" : "input:not([type=range], [type=checkbox]), select");
}

export class Walker {
  enabled = false;
  private readonly held = new Set<string>();
  private running = false;
  private movedAt = 0;

  constructor(private readonly camera: Camera, canvas: HTMLCanvasElement, onChange: () => void) {
    // On the window, since choosing a tool takes the focus from the view.
    addEventListener("keydown", (event) => {
      this.running = event.shiftKey;
      if (wantsKey(event)) return;
      if (!this.enabled || !WAYS[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.advance();
      this.held.add(event.code);
      onChange();
    });
    addEventListener("keyup", (event) => {
      if (this.advance()) onChange();
      this.running = event.shiftKey;
      this.held.delete(event.code);
    });
    addEventListener("blur", () => this.held.clear());
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (!this.enabled || !event.buttons) return;
      const { x, y } = this.angles();
      camera.quaternion.setFromEuler(new Euler(MathUtils.clamp(x - event.movementY * RADIANS_A_PIXEL, -1.5, 1.5), y - event.movementX * RADIANS_A_PIXEL, 0, "YXZ"));
      onChange();
    });
  }

  /** Looks at the horizon, keeping the heading. */
  level(): void {
    this.camera.quaternion.setFromEuler(this.angles().set(0, this.angles().y, 0));
  }

  /** Moves for the time since the last call, and reports whether any key is held. */
  advance(): boolean {
    const now = performance.now();
    const seconds = Math.min((now - this.movedAt) / 1000, 1);
    this.movedAt = now;
    const way = new Vector3();
    for (const code of this.held) {
      const [right, back] = WAYS[code] ?? [0, 0];
      way.add(new Vector3(right, 0, back));
    }
    way.normalize().applyEuler(new Euler(0, this.angles().y, 0));
    this.camera.position.addScaledVector(way, seconds * METRES_A_SECOND[this.running ? "run" : "walk"]);
    return this.held.size > 0;
  }

  private angles(): Euler {
    return new Euler().setFromQuaternion(this.camera.quaternion, "YXZ");
  }
}
