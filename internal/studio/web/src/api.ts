// Requests to the server.
import type { News, Patch, Pick, Probe, Square, State, World } from "./state";

const RECONNECT_MS = 1000;
const GONE = 410;

type Query = Record<string, string | number>;

class Refusal extends Error {
  constructor(message: string, readonly status: number) {
    super(message);
  }
}

/** Reports whether a request failed only because something newer replaced it. */
export function superseded(error: unknown): boolean {
  return error instanceof Refusal ? error.status === GONE : error instanceof DOMException && error.name === "AbortError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function request(path: string, query: Query, init: RequestInit): Promise<Response> {
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  const response = await fetch(`/api/${path}?${search.toString()}`, init);
  if (response.ok) return response;
  const body = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Refusal(body.error ?? response.statusText, response.status);
}

/** Follows the server's state for good. A browser's own retries stop at the first bad answer. */
export function listen(onState: (state: State) => void, onNews: (news: News) => void, onLost: () => void): void {
  const events = new EventSource("/api/events");
  events.onmessage = (event: MessageEvent<string>) => onState(JSON.parse(event.data) as State);
  events.addEventListener("match", (event: MessageEvent<string>) => onNews(JSON.parse(event.data) as News));
  events.onerror = () => {
    events.close();
    onLost();
    setTimeout(() => listen(onState, onNews, onLost), RECONNECT_MS);
  };
}

function post(path: string, body: unknown): Promise<Response> {
  return request(path, {}, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

export async function postSettings(settings: State["settings"]): Promise<void> {
  await post("settings", settings);
}

/** The protocol's Request and Result, as JSON. */
export type Edit = Record<string, unknown>;
export interface Result {
  refusal?: { reason: string; message: string };
  feature?: string;
  clipped?: boolean;
}

export async function postEdits(author: string, requests: Edit[], position?: Record<string, number>): Promise<Result[]> {
  return ((await (await post("edits", { author, requests, position })).json()) as { results: Result[] }).results;
}

/** In cubic metres. */
export async function earthworks(feature: number): Promise<{ cut: number; fill: number }> {
  return (await (await request(`features/${feature}`, {}, {})).json()) as { cut: number; fill: number };
}

async function bitmap(response: Response): Promise<ImageBitmap> {
  return createImageBitmap(await response.blob());
}

export async function thumbnail(seed: string, revision: string, signal: AbortSignal): Promise<ImageBitmap> {
  return bitmap(await request(`thumbnails/${seed}.png`, { v: revision }, { signal }));
}

/** Reads one world, until the signal ends its requests. */
export class Source {
  /** Of a match: the revision that is read, or undefined for the latest. */
  revision: number | undefined;

  constructor(readonly world: World, readonly pick: Pick | null, readonly signal: AbortSignal, readonly live: boolean) {}

  at(revision: number): Source {
    return Object.assign(new Source(this.world, this.pick, this.signal, this.live), { revision });
  }

  private get(path: string, query: Query = {}): Promise<Response> {
    return request(`worlds/${encodeURIComponent(this.world.id)}/${path}`, { ...query, revision: this.revision ?? "" }, { signal: this.signal });
  }

  /** In metres. A stage that makes no ground is shown on the finished world's. */
  async heights(patch: Patch): Promise<Float32Array> {
    const { pick } = this;
    const ground = pick?.output.ground ? pick.output : pick?.stage.outputs.find((output) => output.ground);
    const response = await (pick && ground ? this.get(`stages/${pick.stage.id}/heights`, { ...patch, output: ground.name }) : this.get("heights", patch));
    const low = Number(response.headers.get("X-Z-Min-Mm")) / 1000;
    const rise = (Number(response.headers.get("X-Z-Max-Mm")) / 1000 - low) / 65535;
    return new Float32Array(new Uint16Array(await response.arrayBuffer())).map((code) => low + code * rise);
  }

  /** In metres. */
  async depths(patch: Patch): Promise<Float32Array> {
    if (this.pick || !this.world.water) return new Float32Array(patch.cols * patch.rows);
    const response = await this.get("water", patch);
    return new Float32Array(new Uint16Array(await response.arrayBuffer())).map((cm) => cm / 100);
  }

  /** A match's ground as it is now. */
  async edited(patch: Patch): Promise<{ heights: Float32Array; depths: Float32Array; paint: Uint8Array }> {
    const data = await (await this.get("edited", patch)).arrayBuffer();
    const count = patch.cols * patch.rows;
    return { heights: new Float32Array(data, 0, count), depths: new Float32Array(data, 4 * count, count), paint: new Uint8Array(data, 8 * count) };
  }

  /** How far the ground has moved under the trees and rocks of a patch. */
  async lifts(patch: Patch): Promise<ArrayBuffer> {
    return (this.live || this.world.volume) && !this.pick && this.world.instances > 0 ? (await this.get("lifts", patch)).arrayBuffer() : new ArrayBuffer(0);
  }

  async squares(): Promise<Square[]> {
    return (await (await this.get("squares")).json()) as Square[];
  }

  /** The mesh of a square, for its own level of detail and those of the eight around it. */
  async column({ x, z }: Square, levels: string): Promise<ArrayBuffer> {
    return (await this.get("column", { x, z, levels })).arrayBuffer();
  }

  async scatter(): Promise<ArrayBuffer> {
    return this.pick || this.world.instances === 0 ? new ArrayBuffer(0) : (await this.get("scatter")).arrayBuffer();
  }

  /** The picked output, or else the ground's colour with at most size pixels along a side. */
  async picture(size: number): Promise<{ image: ImageBitmap; legend: string }> {
    const { pick } = this;
    const response = await (pick
      ? this.get(`stages/${pick.stage.id}/${encodeURIComponent(pick.output.name)}.png`, pick.changed ? { changed: 1 } : {})
      : this.get("colour.png", { size }));
    return { image: await bitmap(response), legend: decodeURIComponent(response.headers.get("X-Legend") ?? "") };
  }

  async probe(x: number, z: number, y?: number): Promise<Probe> {
    const output: Query = this.pick ? { stage: this.pick.stage.id, output: this.pick.output.name, changed: Number(this.pick.changed) } : { y: y?.toFixed(3) ?? "" };
    return (await (await this.get("probe", { x: x.toFixed(3), z: z.toFixed(3), ...output })).json()) as Probe;
  }
}
