// Turns the mouse and the keys into edits of a match.
import type { Source } from "../api";
import { changes, find } from "../dom";
import { Features } from "../panels/features";
import { Toolbox } from "../panels/toolbox";
import type { News } from "../state";
import type { Viewer } from "../view/viewer";
import { Outbox } from "./outbox";
import { Outlines } from "./outlines";
import { Stroke } from "./stroke";
import { crater, digs, keyOf, leastPoints, place, type Spot, TOOLS } from "./tools";

/** A click this near the last adds no point, so that a double-click adds one. */
const SAME_PIXELS = 5;

export class Sculptor {
  private readonly outbox = new Outbox();
  private readonly toolbox = new Toolbox(() => this.retool());
  private readonly features = new Features(({ id, points: [[x, y, z]] }) => this.outbox.submit({ remove: { feature: id } }, { x, y, z }), () => this.draw());
  private readonly outlines: Outlines | null;
  private readonly toolChanged = changes();
  private source: Source | undefined;
  private cursor: Spot | null = null;
  private stroke: Stroke | undefined;
  /** A tool took the button that is down. */
  private pressed = false;
  /** The points of a feature that is not placed yet. */
  private draft: Spot[] = [];
  private lastClick = { x: 0, y: 0 };

  constructor(private readonly viewer: Viewer | null) {
    this.outlines = viewer && new Outlines(viewer);
    if (viewer) viewer.onFrame = () => this.draw();
    const canvas = find("canvas");
    // In the capturing phase, so that the camera never sees what a tool takes.
    const take = <K extends "pointerdown" | "pointermove" | "dblclick">(kind: K, taken: (event: HTMLElementEventMap[K]) => boolean) =>
      find("view").addEventListener(kind, (event) => event.target === canvas && taken(event) && event.stopPropagation(), true);
    take("pointerdown", (event) => (this.pressed = this.press(event)));
    take("pointermove", (event) => this.move(event));
    take("dblclick", () => {
      this.finish();
      return this.toolbox.setup.tool !== "camera";
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerleave", () => this.point(null));
    for (const kind of ["pointerup", "pointercancel", "blur"]) addEventListener(kind, () => this.release());
    addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    find("undo").onclick = () => this.revert("undo");
    find("redo").onclick = () => this.revert("redo");
    find("place").onclick = () => this.finish();
    find("discard").onclick = () => this.redraft([]);
  }

  show(source: Source): void {
    this.source = source;
    this.toolbox.show(source.world);
  }

  hear(news: News): void {
    this.features.hear(news);
  }

  private retool(): void {
    const { tool } = this.toolbox.setup;
    if (this.toolChanged(tool)) {
      this.release();
      this.draft = [];
      this.viewer?.rig.makeWay(tool !== "camera");
    }
    this.draw();
  }

  private press(event: PointerEvent): boolean {
    const { outbox, source } = this;
    const { setup } = this.toolbox;
    if (setup.tool === "camera" || event.button !== 0 || event.altKey || !event.isPrimary || !source) return false;
    const at = this.point(event);
    if (!at) return true;
    outbox.hush();
    if (setup.tool === "crater") {
      outbox.submit(crater(setup, at), at);
    } else if (leastPoints(setup.tool)) {
      if (this.draft.length > 0 && Math.hypot(event.x - this.lastClick.x, event.y - this.lastClick.y) < SAME_PIXELS) return true;
      this.lastClick = event;
      const point = { ...at };
      outbox.queue(async () => (point.y = (await source.probe(at.x, at.z)).height));
      this.redraft([...this.draft, point]);
    } else {
      this.release();
      find("canvas").setPointerCapture(event.pointerId);
      this.viewer?.hold(digs(setup.tool));
      this.stroke = new Stroke(outbox, setup, source, at, () => this.cursor);
    }
    return true;
  }

  /** The brush moves only with the mouse. Otherwise rising ground would carry it toward the eye. */
  private move(event: PointerEvent): boolean {
    if (!(event.buttons & 1)) this.release();
    this.point(this.stroke || !event.buttons ? event : null);
    return this.pressed && Boolean(event.buttons & 1);
  }

  private point(event: PointerEvent | null): Spot | null {
    this.cursor = (event && this.viewer?.pointAt(event)) ?? null;
    this.drawCursor();
    return this.cursor;
  }

  private release(): void {
    this.stroke?.end();
    this.stroke = undefined;
    this.viewer?.hold(false);
  }

  private revert(kind: "undo" | "redo"): void {
    this.release();
    this.outbox.submit({ [kind]: {} });
  }

  private redraft(points: Spot[]): void {
    this.draft = points;
    this.draw();
  }

  private finish(): void {
    const [setup, points] = [{ ...this.toolbox.setup }, this.draft];
    if (points.length === 0 || points.length < leastPoints(setup.tool)) return;
    this.redraft([]);
    this.outbox.queue(async () => {
      const result = (await this.outbox.send([place(setup, points)], points[0])).at(0);
      if (result) this.features.choose(Number(result.feature));
      else if (this.draft.length === 0 && this.toolbox.setup.tool === setup.tool) this.redraft(points);
    });
  }

  /** Reports whether the key was one of these. */
  private key({ key, code, target, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
    if (target instanceof HTMLInputElement && target.type === "text") return false;
    const { toolbox, draft } = this;
    const tool = TOOLS.find((t) => code.replace(/^(Digit|Key)/, "") === keyOf(t));
    // Some keyboards make a bracket with AltGr, which counts as Ctrl and Alt.
    if ((ctrlKey || metaKey) && !altKey) {
      if (!["z", "y"].includes(key.toLowerCase())) return false;
      this.revert(key.toLowerCase() === "z" && !shiftKey ? "undo" : "redo");
    } else if (key === "[" || key === "]") toolbox.turn(0, key === "[" ? -1 : 1);
    else if (key === "-" || key === "=" || key === "+") toolbox.turn(1, key === "-" ? -1 : 1);
    else if (tool && !altKey) toolbox.choose(tool);
    else if (key === "Escape" && draft.length === 0) toolbox.choose("camera");
    else if (key === "Escape") this.redraft([]);
    else if (key === "Backspace" && draft.length > 0) this.redraft(draft.slice(0, -1));
    else if (key === "Enter" && draft.length > 0 && target !== find("discard")) this.finish();
    else return false;
    return true;
  }

  private draw(): void {
    const { listed, chosen } = this.features;
    find("drafting").hidden = this.draft.length === 0;
    find<HTMLButtonElement>("place").disabled = this.draft.length < leastPoints(this.toolbox.setup.tool);
    this.outlines?.features("placed", find<HTMLInputElement>("show-layout").checked ? listed : []);
    this.outlines?.features("chosen", chosen ? [chosen] : []);
    this.drawCursor();
  }

  private drawCursor(): void {
    const { tool, radius, width, bore } = this.toolbox.setup;
    const { cursor, draft } = this;
    if (digs(tool)) this.outlines?.ball(cursor, bore);
    else this.outlines?.ring(cursor, tool === "corridor" ? width / 2 : tool === "camera" || tool === "plate" ? 0 : radius);
    this.outlines?.draft(cursor && draft.length > 0 ? [...draft, cursor] : draft, tool === "plate");
  }
}
