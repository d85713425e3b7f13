// A quadtree of tiles, finer near the eye, fetched as they come into view.
import { type Box3, type Frustum, Group, type Vector3 } from "three";
import type { Source } from "../api";
import type { Cover } from "./cover";
import { Ground } from "./ground";
import type { Uniforms } from "./shading";
import { Tile, TILE_CELLS } from "./tile";

/** A tile gives way to its quarters within this many of its widths from the eye. */
const SPLIT_WIDTHS = 2.4;
/** Beyond this many tiles, those that are not in view are dropped. */
const MAX_TILES = 600;
/** Tiles whose quarters are being fetched at once. */
const MAX_SPLITS = 2;

interface Node {
  x: number;
  z: number;
  step: number;
  tile: Tile;
  quarters?: Node[];
  asked?: boolean;
}

export class Terrain {
  readonly group = new Group();
  private root: Node | undefined;
  private tiles = 0;
  private splits = 0;
  /** What was written while tiles were on their way, which may be older. */
  private missed: Ground[] = [];

  constructor(
    private readonly source: Source,
    private readonly overview: Ground,
    private readonly uniforms: Uniforms,
    private readonly bounds: Box3,
    private readonly onTiles: (error?: unknown) => void,
  ) {}

  /** Whether finer tiles are on their way. */
  get busy(): boolean {
    return this.splits > 0;
  }

  async start(): Promise<void> {
    let step = 1;
    while (step * TILE_CELLS < Math.max(...this.source.world.grid.samples) - 1) step *= 2;
    this.root = await this.load(0, 0, step);
  }

  /** From the finest tile that is there. */
  heightAt(x: number, z: number): number {
    let ground = this.overview;
    for (let node = this.root; node; node = node.quarters?.find(({ tile: { box } }) => x >= box.min.x && x <= box.max.x && z >= box.min.z && z <= box.max.z)) {
      if (node.tile.ground.cell < ground.cell) ground = node.tile.ground;
    }
    return ground.at(x, z);
  }

  /** Chooses the tiles to draw. A rough choice has fewer triangles. */
  update(eye: Vector3, frustum: Frustum, rough: boolean, cover: Cover): void {
    this.group.clear();
    const crowded = this.tiles > MAX_TILES;
    const chosen: { tile: Tile; distance: number }[] = [];
    const visit = (node: Node) => {
      const { box } = node.tile;
      const distance = box.distanceToPoint(eye);
      const widths = distance / (box.max.x - box.min.x);
      const skirted = box.clone();
      skirted.min.y = this.uniforms.floorHeight.value as number;
      const seen = widths < 0.1 || frustum.intersectsBox(skirted);
      if (seen && node.step > 1 && widths < SPLIT_WIDTHS) {
        if (node.quarters) return node.quarters.forEach(visit);
        if (!node.asked && this.splits < MAX_SPLITS && !this.source.signal.aborted) void this.split(node);
      } else if (crowded) {
        this.prune(node);
      }
      if (!seen) return;
      node.tile.fit((widths < 1 ? 1 : 2) * (rough && widths > 0.3 ? 2 : 1), cover);
      chosen.push({ tile: node.tile, distance });
    };
    if (this.root) visit(this.root);
    // Nearest first, so that hidden ground is not shaded.
    for (const { tile, distance } of chosen) this.group.add(Object.assign(tile.mesh, { renderOrder: -1 / (1 + distance) }));
  }

  /** Puts pieces into the tiles of every level at once, so that neighbours always agree. */
  write(pieces: Ground[]): void {
    if (this.busy) this.missed.push(...pieces);
    if (this.root) this.writeUnder(this.root, pieces);
  }

  private writeUnder(node: Node, pieces: Ground[]): void {
    const { tile } = node;
    tile.write(pieces, this.source.world.grid.samples);
    this.bounds.min.y = Math.min(this.bounds.min.y, tile.ground.low);
    this.bounds.max.y = Math.max(this.bounds.max.y, tile.ground.high);
    for (const quarter of node.quarters ?? []) this.writeUnder(quarter, pieces);
  }

  dispose(): void {
    if (!this.root) return;
    this.prune(this.root);
    this.root.tile.dispose();
  }

  private async split(node: Node): Promise<void> {
    const [cols, rows] = this.source.world.grid.samples;
    const step = node.step / 2;
    const starts = (first: number, samples: number) => [first, first + step * TILE_CELLS].filter((start) => start < samples - 1);
    node.asked = true;
    this.splits++;
    const known = this.missed.length;
    let failure: unknown;
    try {
      node.quarters = await Promise.all(starts(node.z, rows).flatMap((z) => starts(node.x, cols).map((x) => this.load(x, z, step))));
      this.tiles += node.quarters.length;
      for (const quarter of node.quarters) this.writeUnder(quarter, this.missed.slice(known));
    } catch (error) {
      failure = error;
    }
    if (--this.splits === 0) this.missed = [];
    this.onTiles(failure);
  }

  private async load(x: number, z: number, step: number): Promise<Node> {
    const side = TILE_CELLS + 3;
    const patch = { x: Math.max(x - step, 0), z: Math.max(z - step, 0), step, cols: side, rows: side };
    const ground = this.overview.part(patch) ?? (await Ground.load(this.source, patch));
    return { x, z, step, tile: new Tile(ground, x, z, this.uniforms) };
  }

  private prune(node: Node): void {
    if (!node.quarters) return;
    for (const quarter of node.quarters) {
      this.prune(quarter);
      quarter.tile.dispose();
      this.tiles--;
    }
    node.quarters = undefined;
    node.asked = false;
  }
}
