// The pages of the volume that stand on one square, as one mesh.
import { Box3, BufferAttribute, BufferGeometry, Data3DTexture, LinearFilter, Mesh, type Ray, RGFormat, type ShaderMaterial, Vector3 } from "three";
import type { Source } from "../api";
import type { Patch, Square } from "../state";
import { type Place, SQUARE } from "./cover";
import { daylight, LIT_SIDE, type Rocks } from "./daylight";
import { Ground } from "./ground";
import { ROCK_FRAGMENT, ROCK_VERTEX } from "./rock";
import { material, type Uniforms } from "./shading";
import { Surface } from "./surface";
import { enters, type Hit, Triangles } from "./triangles";

/** The ground's colour and slope are fetched no finer than this, in metres. */
const FINEST_CELL = 0.25;

export function boxOf({ low, high }: Square, { x, z }: Place): Box3 {
  return new Box3(new Vector3(x, low, z), new Vector3(x + SQUARE, high, z + SQUARE));
}

/** The samples under a square, with a margin for slopes. */
function patchUnder({ x, z }: Place, spacing: number): Patch {
  let step = 1;
  while (step * spacing < FINEST_CELL) step *= 2;
  const first = (metres: number) => step * Math.max(Math.floor(metres / spacing / step) - 2, 0);
  const side = Math.ceil(SQUARE / spacing / step) + 6;
  return { x: first(x), z: first(z), step, cols: side, rows: side };
}

export class Column {
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly box: Box3;
  readonly rocks: Rocks;
  readonly surface: Surface;
  /** Whether its daylight is that of the squares now around it. */
  lit = false;
  /** The heights between which it has caves. */
  readonly caves = { low: Infinity, high: -Infinity };
  private readonly day = Object.assign(new Data3DTexture(), { format: RGFormat, minFilter: LinearFilter, magFilter: LinearFilter });
  private readonly facings: Int8Array;
  private readonly triangles: Triangles;

  /** The levels are as in the request: those of three rows of three squares. */
  static async load(source: Source, overview: Ground, square: Square, corner: Place, levels: string, uniforms: Uniforms): Promise<Column> {
    const patch = patchUnder(corner, source.world.grid.spacing_mm / 1000);
    const [packed, ground] = await Promise.all([source.column(square, levels), (!source.live && overview.part(patch)) || Ground.load(source, patch)]);
    return new Column(square, levels, corner, packed, ground, uniforms);
  }

  private constructor(readonly square: Square, readonly levels: string, corner: Place, packed: ArrayBuffer, ground: Ground, uniforms: Uniforms) {
    const [vertices, corners, skirts, low] = new Int32Array(packed, 0, 4);
    const positions = new Float32Array(packed, 16, 3 * vertices);
    const indices = new Uint32Array(packed, 16 + 20 * vertices, corners + skirts);
    this.facings = new Int8Array(packed, 16 + 12 * vertices, 4 * vertices);
    this.rocks = { low, points: new Uint8Array(packed, indices.byteOffset + indices.byteLength) };
    this.triangles = new Triangles(positions, indices.subarray(0, corners));
    this.surface = new Surface(ground);
    this.box = boxOf(square, corner);
    for (let vertex = 0; vertex < vertices; vertex++) {
      if (!this.underGround(vertex)) continue;
      this.caves.low = Math.min(this.caves.low, positions[3 * vertex + 1]);
      this.caves.high = Math.max(this.caves.high, positions[3 * vertex + 1]);
    }

    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    geometry.setAttribute("position", new BufferAttribute(positions, 3));
    geometry.setAttribute("facing", new BufferAttribute(this.facings, 4, true));
    geometry.setAttribute("tint", new BufferAttribute(new Uint8Array(packed, 16 + 16 * vertices, 4 * vertices), 4, true));
    const { patch, cell } = ground;
    const own = {
      dayMap: { value: this.day },
      dayCorner: { value: new Vector3(corner.x - 1, low, corner.z - 1) },
      place: { value: new Vector3(patch.x / patch.step, patch.z / patch.step, 1).multiplyScalar(cell) },
    };
    this.mesh = new Mesh(geometry, material({ ...uniforms, ...this.surface.uniforms, ...own }, ROCK_VERTEX, ROCK_FRAGMENT));
    this.mesh.material.defines = { PAINT: Boolean(ground.paint) };
    this.mesh.frustumCulled = false;
  }

  get level(): number {
    return Number(this.levels[4]);
  }

  light(around: (Rocks | undefined)[]): void {
    const data = daylight(around, this.rocks);
    Object.assign(this.day, { image: { data, width: LIT_SIDE, height: LIT_SIDE, depth: data.length / (2 * LIT_SIDE ** 2) }, needsUpdate: true });
    this.lit = true;
  }

  /** With xray, it meets only what the x-ray shows. */
  cast(ray: Ray, far: number, xray: boolean): Hit | undefined {
    return enters(ray, this.box, far) ? this.triangles.cast(ray, far, xray ? (vertex) => this.underGround(vertex) : undefined) : undefined;
  }

  private underGround(vertex: number): boolean {
    return this.facings[4 * vertex + 3] < -64;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
    this.surface.dispose();
    this.day.dispose();
  }
}
