// Everything that is drawn of one world, or of one stage's output.
import { Box3, type Camera, Frustum, Group, Matrix4, type Mesh, type Material, type Ray, Scene, type Texture, Vector2, Vector3 } from "three";
import type { Source } from "../api";
import type { News, Patch } from "../state";
import { seaOf, skyOf } from "./backdrop";
import { Cover } from "./cover";
import { Ground } from "./ground";
import { relight, reshade } from "./light";
import { type Mark, Marks } from "./marks";
import { Scatter } from "./scatter";
import { Terrain } from "./terrain";
import { bytes, mipmapped, picture } from "./textures";
import { Vegetation } from "./vegetation";
import { Volume } from "./volume";

/** The most cells along a side of the overview, which gives shadows and the coarser tiles. */
const OVERVIEW_CELLS = 1024;
/** Pixels along a side of the trees' shadows. */
const SHADE_PIXELS = { preview: 1024, full: 3072 };

export interface Layers {
  scatter: boolean;
  layout: boolean;
}

export class Land {
  readonly scene = new Scene();
  /** The north-west corner, in the world's metres. */
  readonly origin: Vector3;
  readonly box: Box3;
  readonly terrain: Terrain;
  readonly volume: Volume;
  readonly sites: Mark[];
  /** The routes through the volume, along their floors. */
  readonly ways: Vector3[][];
  private readonly vegetation: Vegetation;
  private readonly flags = new Group();
  private readonly meshes: Mesh[];
  private readonly textures: Record<string, Texture>;
  private readonly switches = { showScatter: { value: true }, showLayout: { value: true }, floorHeight: { value: 0 } };
  private readonly light: Uint8Array;
  private readonly shade: { pixels: Uint8Array; cols: number; cell: number };

  static async load(source: Source, colour: Promise<ImageBitmap>, onTiles: (error?: unknown) => void): Promise<Land> {
    const { samples, origin_mm } = source.world.grid;
    let step = 1;
    while (Math.max(...samples) - 1 > step * OVERVIEW_CELLS) step *= 2;
    const [cols, rows] = samples.map((n) => Math.ceil((n - 1) / step) + 1);
    const whole = { x: 0, z: 0, step, cols, rows };
    const [overview, packed, lifts, image] = await Promise.all([Ground.load(source, whole), source.scatter(), source.lifts(whole), colour]);
    source.signal.throwIfAborted();
    const scatter = new Scatter(packed, { x: origin_mm[0] / 1000, z: origin_mm[1] / 1000 });
    scatter.lift(lifts);
    const land = new Land(source, overview, scatter, image, onTiles);
    await Promise.all([land.terrain.start(), land.volume.start()]);
    return land;
  }

  private constructor(
    private readonly source: Source,
    private readonly overview: Ground,
    private readonly scatter: Scatter,
    image: ImageBitmap,
    onTiles: (error?: unknown) => void,
  ) {
    const { world, pick } = source;
    const { samples, spacing_mm, origin_mm } = world.grid;
    const extent = new Vector2(...samples).subScalar(1).multiplyScalar(spacing_mm / 1000);
    this.origin = new Vector3(origin_mm[0] / 1000, 0, origin_mm[1] / 1000);
    this.box = new Box3(new Vector3(0, overview.low, 0), new Vector3(extent.x, overview.high, extent.y));

    const marks = new Marks(pick ? {} : (world.layout ?? {}), pick ? [] : world.ways, this.origin);
    const shadeCell = Math.max(extent.x, extent.y) / (scatter.count ? SHADE_PIXELS[world.preview > 1 ? "preview" : "full"] : 1);
    const shade = extent.clone().divideScalar(shadeCell).ceil();
    const { cols, rows } = overview.patch;
    this.light = new Uint8Array(4 * cols * rows);
    relight(overview, this.light, { col: 0, row: 0, endCol: cols, endRow: rows });
    this.shade = { pixels: new Uint8Array(shade.x * shade.y), cols: shade.x, cell: shadeCell };
    reshade(scatter, this.shade.pixels, shade.x, shadeCell);
    this.textures = {
      colourMap: picture(image),
      marksMap: picture(marks.paint(extent)),
      lightMap: bytes(this.light, cols, rows),
      shadeMap: mipmapped(bytes(this.shade.pixels, shade.x, shade.y)),
    };
    const values = {
      ...this.textures,
      extent,
      lightCell: overview.cell,
      hazeDistance: Math.max(5 * extent.length(), 6000),
      finished: !pick,
    };
    const cover = new Cover(this.origin);
    const uniforms = { ...cover.uniforms, ...Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])), ...this.switches };

    this.sites = marks.sites;
    this.terrain = new Terrain(source, overview, uniforms, this.box, onTiles);
    this.ways = marks.ways;
    this.volume = new Volume(source, overview, cover, uniforms, onTiles);
    this.vegetation = new Vegetation(scatter, uniforms);
    const fixed = [skyOf(uniforms), ...seaOf(uniforms, overview, extent), ...marks.bridges(uniforms)];
    const flags = marks.flags(uniforms);
    const ribbons = marks.ribbons(uniforms);
    for (const flag of flags) this.flags.add(flag);
    for (const ribbon of ribbons) this.volume.marks.add(ribbon);
    this.meshes = [...fixed, ...flags, ...ribbons, ...(this.vegetation.group.children as Mesh[])];
    this.scene.add(this.terrain.group, this.volume.group, this.vegetation.group, this.flags, ...fixed);
  }

  /** Whether finer tiles or columns are on their way. */
  get busy(): boolean {
    return this.terrain.busy || this.volume.busy;
  }

  /** Fetches some patches of a match's ground as of some news, and changes all that follows from them in one step. */
  async renew(patches: Patch[], news: News): Promise<void> {
    const { overview, scatter, shade, textures } = this;
    const source = this.source.at(news.revision);
    const [pieces, lifts, swap] = await Promise.all([
      Promise.all(patches.map((patch) => Ground.load(source, patch))),
      Promise.all(patches.map((patch) => source.lifts(patch))),
      this.volume.renew(source, news.volume),
    ]);
    source.signal.throwIfAborted();
    this.source.revision = news.revision;
    swap(pieces);
    for (const piece of pieces) {
      const span = overview.write(piece, source.world.grid.samples);
      if (span) relight(overview, this.light, span);
      this.box.min.y = Math.min(this.box.min.y, piece.low);
      this.box.max.y = Math.max(this.box.max.y, piece.high);
    }
    textures.lightMap.needsUpdate = true;
    this.terrain.write(pieces);
    const changed = lifts.flatMap((packed) => scatter.lift(packed));
    if (changed.length === 0) return;
    reshade(scatter, shade.pixels, shade.cols, shade.cell, changed);
    textures.shadeMap.needsUpdate = true;
  }

  /** Chooses the tiles for a camera, and fetches those that are missing. */
  refine(camera: Camera, rough: boolean): void {
    this.switches.floorHeight.value = Math.min(this.box.min.y, this.volume.low) - Math.hypot(this.box.max.x, this.box.max.z) / 100;
    this.volume.update(camera.position, frustumOf(camera));
    this.terrain.update(camera.position, frustumOf(camera), rough, this.volume.cover);
  }

  /** Chooses what stands on the ground. */
  dress(camera: Camera, layers: Layers, rough: boolean): void {
    this.vegetation.group.visible = this.switches.showScatter.value = layers.scatter;
    this.flags.visible = this.volume.marks.visible = this.switches.showLayout.value = layers.layout;
    if (layers.scatter) this.vegetation.update(camera.position, frustumOf(camera), rough);
  }

  /** Finds what the cursor is on. With xray, a cave comes before the hill that is over it. */
  pick(ray: Ray, xray: boolean): Vector3 | null {
    return (xray ? this.volume.pick(ray, Infinity, true)?.point : null) ?? this.hit(ray);
  }

  /** Finds where a ray first meets the ground, the water or the volume. */
  hit(ray: Ray): Vector3 | null {
    const ground = this.hitTerrain(ray);
    return this.volume.pick(ray, ground?.distanceTo(ray.origin) ?? Infinity, false)?.point ?? ground;
  }

  private hitTerrain(ray: Ray): Vector3 | null {
    const bounds = this.box.clone().expandByVector(new Vector3(0, this.overview.cell, 0));
    const p = bounds.containsPoint(ray.origin) ? ray.origin.clone() : ray.intersectBox(bounds, new Vector3());
    if (!p) return null;
    const under = (distance: number) => ray.at(distance, p).y <= this.terrain.heightAt(p.x, p.z) && !this.volume.picks(p.x, p.z);
    for (let near = p.distanceTo(ray.origin), far; ; near = far) {
      far = near + Math.max(0.2, near / 300);
      if (!bounds.containsPoint(ray.at(far, p)) && (p.y >= bounds.min.y || !under(far))) return null;
      if (!under(far)) continue;
      while (far - near > 0.005) {
        const middle: number = (near + far) / 2;
        if (under(middle)) far = middle;
        else near = middle;
      }
      return p.clamp(bounds.min, bounds.max);
    }
  }

  dispose(): void {
    this.terrain.dispose();
    this.volume.dispose();
    this.vegetation.dispose();
    for (const texture of Object.values(this.textures)) texture.dispose();
    for (const mesh of this.meshes) {
      mesh.geometry.dispose();
      (mesh.material as Material).dispose();
    }
  }
}

function frustumOf(camera: Camera): Frustum {
  return new Frustum().setFromProjectionMatrix(new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
}
