// The layout: routes and platforms as a picture to drape on the ground, and bridges and flags as solids.
import { BoxGeometry, type BufferGeometry, Color, CylinderGeometry, Matrix4, Mesh, type Vector2, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { make } from "../dom";
import type { Crossing, Layout, Point, Site, World } from "../state";
import { material, type Uniforms } from "./shading";

const MARKS_PIXELS = 2048;
export const FLAG_METRES = 6;

/** In the order of drawing. Widths and dashes are in pixels. */
const ROUTES = [
  { kind: "access", colour: "#ffffff", width: 1.8, dashes: [] },
  { kind: "alternate", colour: "#ffe030", width: 3, dashes: [12, 9] },
  { kind: "primary", colour: "#ff3c28", width: 3.2, dashes: [] },
];

const WAY_COLOUR = "#40e8e0";

export interface Mark {
  /** The ends of a way through the volume have none. */
  site?: Site;
  foot: Vector3;
  text: string;
  colour: string;
}

export class Marks {
  readonly sites: Mark[];
  readonly ways: Vector3[][];

  constructor(private readonly layout: Layout, ways: World["ways"], private readonly origin: Vector3) {
    this.ways = ways.map((points) => points.map((point) => new Vector3(...point).sub(origin)));
    const mark = (site: Site, text: string, colour: string) => ({ site, foot: this.local(site), text, colour });
    this.sites = [
      ...(layout.spawns ?? []).map((s) => mark(s, "Spawn", "#4cf070")),
      ...(layout.extractions ?? []).map((s) => mark(s, "Extraction", "#ff6ae0")),
      ...(layout.pois ?? []).map((s) => mark(s, [s.id, s.cell].join(" "), s.role === "stronghold" ? "#8cb4ff" : "#ffffff")),
      ...this.ways.flatMap((way) => [{ foot: way[0], text: "Entrance", colour: WAY_COLOUR }, { foot: way[way.length - 1], text: "Exit", colour: WAY_COLOUR }]),
    ].filter(({ foot }) => Number.isFinite(foot.length()));
  }

  private local(p: Point): Vector3 {
    return new Vector3(p.x_mm, p.y_mm, p.z_mm).divideScalar(1000).sub(this.origin);
  }

  private ends(c: Crossing): Vector3[] {
    return [this.local({ x_mm: c.x0_mm, y_mm: c.y0_mm, z_mm: c.z0_mm }), this.local({ x_mm: c.x1_mm, y_mm: c.y1_mm, z_mm: c.z1_mm })];
  }

  paint(extent: Vector2): HTMLCanvasElement {
    const pixel = Math.max(extent.x, extent.y) / (this.sites.length || this.layout.routes?.length ? MARKS_PIXELS : 1);
    const canvas = make("canvas", { width: Math.ceil(extent.x / pixel), height: Math.ceil(extent.y / pixel) });
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!pen) return canvas;
    pen.scale(canvas.width / extent.x, canvas.height / extent.y);
    pen.lineJoin = "round";
    const line = (points: Vector3[], strokeStyle: string, lineWidth: number) => {
      Object.assign(pen, { strokeStyle, lineWidth }).beginPath();
      for (const p of points) pen.lineTo(p.x, p.z);
      pen.stroke();
    };
    for (const ford of this.layout.crossings?.filter((c) => c.kind === "ford") ?? []) line(this.ends(ford), "#50e0ff", ford.width_mm / 1000 + 3 * pixel);
    for (const { kind, colour, width, dashes } of ROUTES) {
      pen.setLineDash(dashes.map((dash) => dash * pixel));
      for (const route of this.layout.routes?.filter((r) => r.kind === kind) ?? []) line(route.points?.map((p) => this.local(p)) ?? [], colour, width * pixel);
    }
    pen.setLineDash([8 * pixel, 8 * pixel]);
    for (const way of this.ways) line(way, WAY_COLOUR, 3 * pixel);
    pen.setLineDash([]);
    for (const { site, colour } of this.sites) {
      if (!site) continue;
      const platform = this.layout.stamps?.find((s) => s.kind === "platform" && s.site === site.id) ?? site;
      const [middle, length, width] = [this.local(platform), platform.length_mm / 1000, platform.width_mm / 1000];
      pen.save();
      pen.translate(middle.x, middle.z);
      pen.rotate((platform.yaw_mdeg * Math.PI) / 180_000);
      Object.assign(pen, { strokeStyle: colour, fillStyle: `${colour}28`, lineWidth: 1.5 * pixel });
      pen.fillRect(-length / 2, -width / 2, length, width);
      pen.strokeRect(-length / 2, -width / 2, length, width);
      pen.restore();
    }
    return canvas;
  }

  bridges(uniforms: Uniforms): Mesh[] {
    return (this.layout.crossings?.filter((c) => c.kind === "bridge") ?? []).flatMap((bridge) => {
      const [from, to] = this.ends(bridge);
      const [length, width] = [from.distanceTo(to), bridge.width_mm / 1000];
      const place = new Matrix4().lookAt(from, to, new Vector3(0, 1, 0)).setPosition(from.clone().lerp(to, 0.5));
      const parts = [new BoxGeometry(width, 0.4, length).translate(0, -0.15, 0)];
      for (const side of [-width / 2, width / 2]) {
        parts.push(new BoxGeometry(0.14, 0.14, length).translate(side, 1.1, 0));
        for (const along of [-0.5, -0.25, 0, 0.25, 0.5]) parts.push(new BoxGeometry(0.2, 4, 0.2).translate(side, -0.8, along * length));
      }
      return solid(parts.map((part) => part.applyMatrix4(place)), "#8c7050", uniforms);
    });
  }

  /** A cord just over the floor of each way. It shines, since it is dark there. */
  ribbons(uniforms: Uniforms): Mesh[] {
    const vertex = "void main() { gl_Position = project(position + normal * 0.0012 * distance(position, cameraPosition)); }";
    const fragment = "uniform vec3 albedo; void main() { gl_FragColor = film(0.7 * albedo); }";
    return this.ways.map((way) => {
      const parts = way.slice(1).map((to, i) => {
        const place = new Matrix4().lookAt(way[i], to, new Vector3(0, 1, 0)).setPosition(way[i].clone().lerp(to, 0.5));
        return new CylinderGeometry(0.01, 0.01, way[i].distanceTo(to), 4, 1, true).rotateX(Math.PI / 2).applyMatrix4(place).translate(0, 0.25, 0);
      });
      return new Mesh(mergeGeometries(parts), material({ ...uniforms, albedo: { value: new Color(WAY_COLOUR) } }, vertex, fragment));
    });
  }

  flags(uniforms: Uniforms): Mesh[] {
    return this.sites.filter(({ site }) => site).map(({ foot, colour }) => {
      const parts = [new BoxGeometry(0.14, FLAG_METRES, 0.14).translate(0, FLAG_METRES / 2, 0), new BoxGeometry(1.8, 1.1, 0.05).translate(0.9, FLAG_METRES - 0.6, 0)];
      return solid(parts.map((part) => part.translate(foot.x, foot.y, foot.z)), colour, uniforms);
    });
  }
}

function solid(parts: BufferGeometry[], colour: string, uniforms: Uniforms): Mesh {
  const vertex = "varying vec3 p, n; void main() { n = normal; gl_Position = project(p = position); }";
  const fragment = "uniform vec3 albedo; varying vec3 p, n; void main() { gl_FragColor = film(hazed(albedo * lightOn(n, lightAt(p.xz).r, 1.0), p)); }";
  return new Mesh(mergeGeometries(parts), material({ ...uniforms, albedo: { value: new Color(colour) } }, vertex, fragment));
}
