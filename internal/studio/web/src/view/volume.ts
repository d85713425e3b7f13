// Caves, overhangs and digs: a column of pages on each square where they are, finer near the eye.
import { type Camera, type Frustum, Group, type Ray, Vector2, Vector3, type WebGLRenderer } from "three";
import type { Source } from "../api";
import type { Square } from "../state";
import { boxOf, Column } from "./column";
import { type Cover, keyOf } from "./cover";
import type { Ground } from "./ground";
import { around, choose, spell } from "./levels";
import type { Uniforms } from "./shading";
import type { Hit } from "./triangles";

/** How many squares one round brings in or gives another level. Their neighbours come with them. */
const ROUND = 24;
const RETRY_MS = 1000;

export class Volume {
  readonly group = new Group();
  /** What the x-ray shows beside the caves. */
  readonly marks = new Group();
  /** Nothing of it is lower. */
  low = Infinity;
  private squares = new Map<string, Square>();
  private columns = new Map<string, Column>();
  private held: Map<string, Column> | undefined;
  private readonly eye = new Vector3();
  /** Columns that were replaced. They go after the next frame, so that their shader is not compiled again. */
  private retired: Column[] = [];
  private round: Promise<void> | undefined;
  /** While an edit is on its way, no other round starts. */
  private editing = false;
  private readonly own = { xray: { value: false }, depths: { value: new Vector2() } };

  constructor(
    private readonly source: Source,
    private readonly overview: Ground,
    readonly cover: Cover,
    private readonly uniforms: Uniforms,
    private readonly onColumns: (error?: unknown) => void,
  ) {}

  get busy(): boolean {
    return this.round !== undefined;
  }

  get empty(): boolean {
    return this.squares.size === 0;
  }

  async start(): Promise<void> {
    const { world, live, pick } = this.source;
    if (!pick && (world.volume || live)) this.list(await this.source.squares());
  }

  private list(squares: Square[]): void {
    this.squares = new Map(squares.map((square) => [keyOf(square.x, square.z), square]));
    this.low = squares.reduce((low, square) => Math.min(low, square.low), Infinity);
  }

  /** Chooses the columns to draw, and fetches those that are missing. */
  update(eye: Vector3, frustum: Frustum): void {
    this.eye.copy(eye);
    if (!this.busy && !this.editing && !this.source.signal.aborted) this.refine();
    this.group.clear().add(this.marks);
    for (const column of this.columns.values()) {
      if (!frustum.intersectsBox(column.box)) continue;
      if (!column.lit) column.light(around(column.square).map((key) => this.columns.get(key)?.rocks));
      this.group.add(Object.assign(column.mesh, { renderOrder: -1 / (1 + column.box.distanceToPoint(eye)) }));
    }
  }

  private wanted(squares: Square[]): Map<string, number> {
    const distanceTo = (square: Square) => boxOf(square, this.cover.cornerOf(square)).distanceToPoint(this.eye);
    return choose(squares.map((square) => ({ ...square, distance: distanceTo(square), level: this.columns.get(keyOf(square.x, square.z))?.level })));
  }

  private refine(): void {
    const squares = [...this.squares.values()];
    const wanted = this.wanted(squares);
    const levels = new Map([...this.columns].filter(([key]) => wanted.has(key)).map(([key, { level }]) => [key, level]));
    const changes = [...wanted].filter(([key, level]) => levels.get(key) !== level).slice(0, ROUND);
    if (changes.length === 0 && levels.size === this.columns.size) return;
    for (const [key, level] of changes) levels.set(key, level);
    this.round = this.fetch(this.source, squares, levels).then(
      (columns) => this.swap(columns),
      async (error: unknown) => {
        this.onColumns(error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      },
    ).finally(() => {
      this.round = undefined;
      this.onColumns();
    });
  }

  /** Fetches the volume of a later revision, and returns what puts it up. That takes the same edits' pieces of ground. */
  async renew(source: Source, any: boolean): Promise<(pieces: Ground[]) => void> {
    this.editing = true;
    await this.round;
    const squares = any ? await source.squares() : [];
    const levels = new Map([...this.wanted(squares)].map(([key, level]) => [key, this.columns.get(key)?.level ?? level]));
    const columns = await this.fetch(source, squares, levels);
    return (pieces) => {
      this.editing = false;
      this.list(squares);
      this.swap(columns);
      for (const { surface } of columns.values()) surface.write(pieces, source.world.grid.samples);
    };
  }

  /** Returns a column for each of the levels, and keeps those that it has. All are made for one another, so that no crack opens. */
  private async fetch(source: Source, squares: Square[], levels: Map<string, number>): Promise<Map<string, Column>> {
    const load = async (square: Square): Promise<[string, Column]> => {
      const [key, spelled] = [keyOf(square.x, square.z), spell(square, levels)];
      const kept = this.columns.get(key);
      if (kept?.levels === spelled && kept.square.stamp === square.stamp) return [key, kept];
      return [key, await Column.load(source, this.overview, square, this.cover.cornerOf(square), spelled, { ...this.uniforms, ...this.own })];
    };
    return new Map(await Promise.all(squares.filter(({ x, z }) => levels.has(keyOf(x, z))).map(load)));
  }

  private swap(columns: Map<string, Column>): void {
    const before = this.columns;
    this.columns = columns;
    for (const [key, { square }] of [...before, ...columns]) {
      if (before.get(key)?.square.stamp === columns.get(key)?.square.stamp) continue;
      for (const near of around(square)) Object.assign(columns.get(near) ?? {}, { lit: false });
    }
    for (const [key, column] of before) if (columns.get(key) !== column) this.retired.push(column);
    const caves = [...columns.values()].map((column) => column.caves);
    this.own.depths.value.set(Math.min(...caves.map(({ low }) => low)), Math.max(...caves.map(({ high }) => high)) + 1);
    this.cover.set([...columns.values()].map(({ square }) => square));
  }

  /** Follows each frame. With xray, it draws the caves' floors and far walls over all else. */
  finish(renderer: WebGLRenderer, camera: Camera, xray: boolean): void {
    if (xray && !this.empty) {
      [renderer.autoClearColor, this.own.xray.value] = [false, true];
      renderer.render(this.group, camera);
      [renderer.autoClearColor, this.own.xray.value] = [true, false];
    }
    for (const column of this.retired.splice(0)) column.dispose();
  }

  hold(held: boolean): void {
    this.held = held ? this.columns : undefined;
  }

  /** Whether the volume, and not the terrain, is what the cursor meets on some ground. */
  picks(x: number, z: number): boolean {
    return this.columns.size > 0 && (this.held ?? this.columns).has(this.cover.keyAt(x, z));
  }

  /** Finds what the cursor is on. */
  pick(ray: Ray, far: number, xray: boolean): Hit | undefined {
    return this.cast(ray, far, xray, this.held);
  }

  cast(ray: Ray, far: number, xray = false, columns = this.columns): Hit | undefined {
    let hit: Hit | undefined;
    for (const column of columns.values()) hit = column.cast(ray, hit?.distance ?? far, xray) ?? hit;
    return hit;
  }

  /** Whether a point is within the heights of a square. */
  holds({ x, y, z }: Vector3): boolean {
    return y < (this.squares.get(this.cover.keyAt(x, z))?.high ?? -Infinity) + 5;
  }

  /** The level that is drawn on some ground: Infinity while it is awaited, and undefined if the volume has none there. */
  levelAt(x: number, z: number): number | undefined {
    const key = this.cover.keyAt(x, z);
    return this.squares.has(key) ? (this.columns.get(key)?.level ?? Infinity) : undefined;
  }

  dispose(): void {
    for (const column of [...this.columns.values(), ...this.retired]) column.dispose();
    this.cover.dispose();
  }
}
