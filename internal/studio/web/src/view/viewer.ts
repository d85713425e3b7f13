// The 3D view. It draws only when something has changed.
import { Raycaster, Vector2, Vector3, WebGLRenderer } from "three";
import type { Source } from "../api";
import { find } from "../dom";
import type { News } from "../state";
import { Labels } from "./labels";
import { Land } from "./land";
import { Rig } from "./rig";
import { Stale } from "./stale";

/** Without a graphics card, frames are rough until the camera has rested this long. */
const REST_MS = 300;
const ROUGH_PIXEL_RATIO = 0.4;
const MAX_PIXEL_RATIO = 2;
const RETRY_MS = 1000;

type OnPoint = (point: Vector3 | null) => void;
type OnError = (error: unknown) => void;

function inSoftware(gl: WebGL2RenderingContext): boolean {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  return /swiftshader|llvmpipe|software|basic render/i.test(String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)));
}

export class Viewer {
  /** Called after each frame. */
  onFrame: (() => void) | undefined;
  readonly rig: Rig;
  private readonly stale = new Stale();
  private renewing = false;
  private news: News | undefined;
  private readonly renderer: WebGLRenderer;
  private readonly software: boolean;
  private readonly labels = new Labels();
  private shown: { land: Land; source: Source } | undefined;
  /** Lands that were replaced. They go after the next frame, so that their shaders are not compiled again. */
  private retired: Land[] = [];
  private requested = false;
  /** Whether the next frame shows more than finer tiles. */
  private urgent = false;
  private restTimer = 0;
  private dragging = false;
  private onDrawn: (() => void) | undefined;
  /** Signalled when the last frame has been drawn. */
  private fence: WebGLSync | null = null;

  /** Returns null, and says so on the page, if the browser has no WebGL 2. */
  static start(onPoint: OnPoint, onError: OnError): Viewer | null {
    const canvas = find<HTMLCanvasElement>("canvas");
    const gl = canvas.getContext("webgl2", { antialias: true, alpha: false });
    find("no-webgl").hidden = gl !== null;
    return gl && new Viewer(canvas, gl, onPoint, onError);
  }

  private constructor(private readonly canvas: HTMLCanvasElement, private readonly gl: WebGL2RenderingContext, onPoint: OnPoint, private readonly onError: OnError) {
    this.renderer = new WebGLRenderer({ canvas, context: gl });
    this.software = inSoftware(gl);
    this.rig = new Rig(canvas, () => this.moved());
    new ResizeObserver(() => this.request(true)).observe(canvas);
    for (const id of ["show-scatter", "show-layout", "show-caves"]) find(id).onchange = () => this.request(true);
    canvas.addEventListener("webglcontextrestored", () => {
      this.fence = null;
      this.request(true);
    });
    canvas.addEventListener("pointerdown", () => (this.dragging = true));
    canvas.addEventListener("lostpointercapture", () => (this.dragging = false));
    canvas.addEventListener("pointerleave", () => onPoint(null));
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons) onPoint(this.pointAt(event));
    });
    canvas.addEventListener("dblclick", (event) => {
      const point = this.under(event);
      if (point) this.rig.goTo(point);
    });
  }

  /** Replaces what is on screen, and resolves when the new land has been drawn. */
  async show(source: Source, colour: Promise<ImageBitmap>): Promise<void> {
    const land: Land = await Land.load(source, colour, (error) => {
      if (error) this.onError(error);
      if (land === this.shown?.land) this.request(false);
    });
    source.signal.throwIfAborted();
    if (this.shown) this.retired.push(this.shown.land);
    else this.urgent = true;
    this.shown = { land, source };
    this.rig.enter(land);
    this.labels.show(land);
    void this.renew();
    this.request(false);
    await new Promise<void>((resolve) => (this.onDrawn = resolve));
  }

  /** Fetches and draws the parts of a match's ground that have changed. */
  change(news: News): void {
    this.news = news;
    this.stale.add(news.changed);
    void this.renew();
  }

  /** Has one round of requests open, so that a slow page skips revisions rather than falling behind. */
  private async renew(): Promise<void> {
    if (this.renewing) return;
    this.renewing = true;
    // While another land is loading, the changes wait for it.
    while (this.news && this.shown && !this.shown.source.signal.aborted && !this.stale.empty) {
      find("view").ariaBusy = "true";
      const patches = this.stale.take();
      try {
        await this.shown.land.renew(patches, this.news);
      } catch (error) {
        this.stale.add(patches);
        this.onError(error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
      this.moved();
    }
    this.renewing = false;
  }

  /** The ground under the cursor, in the world's metres. */
  pointAt(event: MouseEvent): Vector3 | null {
    return this.shown ? (this.under(event)?.add(this.shown.land.origin) ?? null) : null;
  }

  /** While it is held, the cursor picks the volume as it was, so that a stroke does not chase its own hole. */
  hold(held: boolean): void {
    this.shown?.land.volume.hold(held);
  }

  /** Where a point of the world is on the canvas, or null if it is behind the eye. Without y, it is on the ground. */
  project(x: number, z: number, y?: number): Vector2 | null {
    if (!this.shown) return null;
    const { origin, terrain } = this.shown.land;
    const p = new Vector3(x - origin.x, y ?? terrain.heightAt(x - origin.x, z - origin.z), z - origin.z).project(this.rig.camera);
    return Math.abs(p.z) < 1 ? new Vector2(((1 + p.x) * this.canvas.clientWidth) / 2, ((1 - p.y) * this.canvas.clientHeight) / 2) : null;
  }

  private under(event: MouseEvent): Vector3 | null {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * event.offsetX) / this.canvas.clientWidth - 1, 1 - (2 * event.offsetY) / this.canvas.clientHeight), this.rig.camera);
    return this.shown?.land.pick(caster.ray, find<HTMLInputElement>("show-caves").checked) ?? null;
  }

  private moved(): void {
    if (this.software) this.awaitRest();
    this.request(true);
  }

  private awaitRest(): void {
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      if (this.dragging) return this.awaitRest();
      this.restTimer = 0;
      this.request(false);
    }, REST_MS);
  }

  private request(urgent: boolean): void {
    this.urgent ||= urgent;
    if (this.requested) return;
    this.requested = true;
    find("view").ariaBusy = "true";
    requestAnimationFrame(() => {
      this.requested = false;
      this.frame();
    });
  }

  private frame(): void {
    if (!this.shown) return;
    const { gl, rig } = this;
    const { land, source } = this.shown;
    const walking = rig.settle(land);
    if (walking) this.moved();
    const rough = this.restTimer !== 0;
    land.refine(rig.camera, rough);
    // The picture on screen stays until the tiles are all there, unless the user is waiting on a move.
    if (land.busy && !this.urgent && (this.software || this.retired.length > 0)) return;
    // Slow frames must not queue up behind one another.
    if (this.software && this.fence && gl.getSyncParameter(this.fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return this.request(false);
    this.draw(land, rough);
    if (!this.requested && !rough && !land.busy && !this.renewing && !source.signal.aborted) find("view").ariaBusy = "false";
  }

  private draw(land: Land, rough: boolean): void {
    const { canvas, gl, renderer } = this;
    const { camera } = this.rig;
    const ratio = rough ? ROUGH_PIXEL_RATIO : Math.min(devicePixelRatio, this.software ? 1 : MAX_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * ratio)));
    if (width !== canvas.width || height !== canvas.height) renderer.setSize(width, height, false);
    const layers = { scatter: find<HTMLInputElement>("show-scatter").checked, layout: find<HTMLInputElement>("show-layout").checked };
    land.dress(camera, layers, rough);
    renderer.render(land.scene, camera);
    find("of-volume").hidden = land.volume.empty;
    land.volume.finish(renderer, camera, find<HTMLInputElement>("show-caves").checked);
    this.labels.place(land, camera, layers.layout);
    gl.deleteSync(this.fence);
    this.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    for (const old of this.retired.splice(0)) old.dispose();
    this.urgent = false;
    this.onDrawn?.();
    this.onFrame?.();
  }
}
