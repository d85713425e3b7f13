// The tools, their settings, and the edits that they make. Lengths here are metres.
import type { Edit } from "../api";

export type Spot = Record<"x" | "y" | "z", number>;

export const TOOLS = ["camera", "raise", "lower", "flatten", "smooth", "paint", "crater", "plate", "corridor", "dig", "fill"] as const;
export type Tool = (typeof TOOLS)[number];

export interface Setup {
  tool: Tool;
  radius: number;
  /** Percent. */
  strength: number;
  width: number;
  /** The radius of a dig or a fill. */
  bore: number;
  /** "0" rubs paint out. */
  material: string;
}

export const STEPS_A_SECOND = 15;
/** The share of a brush's radius that has the full effect. */
const HARDNESS: Partial<Record<Tool, number>> = { flatten: 0.6, smooth: 0.5, paint: 0.5 };
/** At full strength, a second of raising adds this share of the radius. */
const RISE = 0.75;

export const mm = (metres: number) => Math.round(1000 * metres);
const millionths = (share: number) => Math.round(1e6 * share);

/** Each tool's key. */
export const keyOf = (tool: Tool) => (tool === "fill" ? "F" : String(TOOLS.indexOf(tool)));

/** Whether it works on the volume, and not on heights. */
export const digs = (tool: Tool) => tool === "dig" || tool === "fill";

export const pointOf = ({ x, y, z }: Spot) => ({ x_mm: mm(x), y_mm: mm(y), z_mm: mm(z) });

/** One step of a stroke that digs or fills. */
export function dig({ tool, bore }: Setup, from: Spot, to: Spot): Edit {
  return { [tool]: { at: pointOf(from), to: pointOf(to), radius_mm: mm(bore) } };
}

/** How many points a tool's feature needs, or 0 if it makes none. */
export function leastPoints(tool: Tool): number {
  return tool === "plate" ? 3 : tool === "corridor" ? 2 : 0;
}

/** One step of a stroke. Flatten draws the ground toward level. */
export function brush({ tool, radius, strength, material }: Setup, at: Spot, level: number): Edit {
  const share = strength / 100;
  const step: Edit = { x_mm: mm(at.x), z_mm: mm(at.z), radius_mm: mm(radius), hardness: millionths(HARDNESS[tool] ?? 0) };
  if (tool === "raise" || tool === "lower") step.amount_mm = Math.max(1, mm((RISE * radius * share) / STEPS_A_SECOND));
  else step.strength = millionths(share);
  if (tool === "flatten") step.height_mm = mm(level);
  if (tool === "paint") step.material = material;
  return { [tool]: step };
}

export function crater({ radius, strength }: Setup, at: Spot): Edit {
  const depth = (0.8 * radius * strength) / 100;
  return { crater: { x_mm: mm(at.x), z_mm: mm(at.z), radius_mm: mm(radius), depth_mm: Math.max(1, mm(depth)), rim_mm: mm(depth / 4) } };
}

export function place({ tool, width }: Setup, spots: Spot[]): Edit {
  const points = spots.map(({ x, y, z }) => pointOf({ x, y: tool === "plate" ? spots[0].y : y, z }));
  return { place: tool === "plate" ? { shape: "SHAPE_PLATE", points } : { shape: "SHAPE_CORRIDOR", points, width_mm: mm(width) } };
}
