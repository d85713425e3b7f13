// What the server sends. ../../api.go is the contract, and explains each field.

export interface State {
  name: string;
  path: string;
  revision: string;
  variables: Variable[];
  seed: string;
  settings: { seed: string; variables: Record<string, string> | null };
  given: State["settings"];
  flags: string[];
  building: { phase: "quick" | "full"; stage: string; progress: number } | null;
  error: Failure | null;
  warnings: Diagnostic[];
  world: World | null;
  attached: { address: string; match: string; author: string; fixed: boolean } | null;
}

export interface News {
  revision: number;
  state: string;
  problem: string;
  changed: Patch[];
  features: Feature[] | null;
  volume: boolean;
}

/** Some samples of a grid: cols × rows of them, step apart, from sample (x, z). */
export type Patch = Record<"x" | "z" | "step" | "cols" | "rows", number>;

export interface Feature {
  id: number;
  kind: "plate" | "corridor";
  author: string;
  deck: boolean;
  points: [number, number, number][];
}

export interface Variable {
  name: string;
  description: string;
  type: "number" | "bool" | "string" | "list";
  default: string;
  value: string;
  min: number | null;
  max: number | null;
}

export interface Failure {
  message: string;
  diagnostics: Diagnostic[];
  attempts: { seed: string; stage: string; reason: string }[];
  picture: string;
}

export interface Diagnostic {
  message: string;
  file: string;
  line: number;
  column: number;
  source: string;
}

export interface World {
  id: string;
  preview: number;
  note: string;
  ms: number;
  grid: { samples: [number, number]; spacing_mm: number; origin_mm: [number, number] };
  seed: { initial: string; resolved: string; retries: number };
  digests: Record<string, string>;
  owners: string[];
  stages: Stage[];
  materials: { id: string; name: string; colour: string }[];
  water: boolean;
  instances: number;
  layout: Layout | null;
  volume: boolean;
  ways: [number, number, number][][];
}

/** A square of the world whose ground the volume draws. */
export type Square = Record<"x" | "z" | "low" | "high" | "stamp", number>;

export interface Stage {
  id: number;
  name: string;
  uses: string;
  owner: string;
  inputs: { name: string; stage: number; output: string }[];
  outputs: Output[];
  ms: number;
  cached: boolean;
}

export interface Output {
  name: string;
  kind: string;
  ground: boolean;
  changes: boolean;
}

export interface Point {
  x_mm: number;
  y_mm: number;
  z_mm: number;
}

export interface Rectangle extends Point {
  yaw_mdeg: number;
  length_mm: number;
  width_mm: number;
}

export interface Site extends Rectangle {
  id: number;
  cell: string;
  role: string;
}

export type Crossing = { kind: string } & Record<`${"x" | "y" | "z"}${0 | 1}_mm` | "width_mm", number>;

/** A plugin may put records of its own under these names, so a row can lack any field. */
export interface Layout {
  spawns?: Site[];
  extractions?: Site[];
  pois?: Site[];
  routes?: { kind: string; points?: Point[] }[];
  crossings?: Crossing[];
  stamps?: (Rectangle & { kind: string; site: number })[];
}

export interface Probe {
  x: number;
  z: number;
  height: number;
  slope: number;
  material: string;
  water: number;
  depth: number;
  value: string;
}

/** The output of a stage that is shown in place of the finished world. */
export interface Pick {
  stage: Stage;
  output: Output;
  changed: boolean;
}
