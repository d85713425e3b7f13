// The stages, grouped by owner, with their times and an arc for each edge.
import { changes, duration, find, make, press } from "../dom";
import type { Pick, Stage, World } from "../state";

/** Where the arcs meet the rows, in pixels. app.css leaves that margin. */
const GUTTER = 47;

function shape(tag: string, attributes: Record<string, string | number> = {}): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export class Graph {
  private readonly changed = changes();
  private rows = new Map<number, HTMLElement>();
  private edges: { from: number; to: number; path: SVGElement }[] = [];
  private picked: Pick | null = null;

  constructor(private readonly onPick: (pick: Pick | null) => void) {
    find("finished").onclick = () => onPick(null);
  }

  show(world: World, picked: Pick | null): void {
    this.picked = picked;
    if (this.changed([world.owners, world.stages])) {
      this.list(world);
      this.join(world.stages);
    }
    press(find("finished"), !picked);
    for (const [id, row] of this.rows) press(row, id === picked?.stage.id);
    this.highlight(picked?.stage.id);
  }

  private list({ owners, stages }: World): void {
    const slowest = stages.reduce((most, s) => Math.max(most, s.ms), 1);
    const parts: HTMLElement[] = [];
    this.rows = new Map();
    for (const owner of new Set([...owners, ...stages.map((s) => s.owner)])) {
      const owned = stages.filter((s) => s.owner === owner);
      if (owned.length === 0) continue;
      parts.push(make("h3", {}, make("span", {}, owner), make("span", {}, duration(owned.reduce((sum, s) => sum + s.ms, 0)))));
      for (const stage of owned) {
        const row = this.row(stage);
        row.style.setProperty("--share", `${(100 * stage.ms) / slowest}%`);
        this.rows.set(stage.id, row);
        parts.push(row);
      }
    }
    find("graph").replaceChildren(...parts);
  }

  private row(stage: Stage): HTMLElement {
    const output = stage.outputs.find((o) => o.ground) ?? stage.outputs.at(0);
    return make(
      "button",
      {
        className: "stage",
        title: `${stage.name}: ${stage.uses}`,
        disabled: !output,
        onclick: () => this.onPick(output ? { stage, output, changed: this.picked?.changed ?? false } : null),
        onpointerenter: () => this.highlight(stage.id),
        onpointerleave: () => this.highlight(this.picked?.stage.id),
      },
      make("span", {}, stage.name),
      make("span", {}, stage.cached ? "cached" : duration(stage.ms)),
    );
  }

  private join(stages: Stage[]): void {
    const middle = (id: number) => {
      const row = this.rows.get(id);
      return row ? row.offsetTop + row.offsetHeight / 2 : 0;
    };
    this.edges = stages.flatMap(({ id: to, inputs }) =>
      [...new Set(inputs.map((input) => input.stage))]
        .filter((from) => this.rows.has(from))
        .map((from) => {
          const [a, b] = [middle(from), middle(to)];
          const bend = GUTTER - (75 * Math.abs(b - a)) / (Math.abs(b - a) + 130);
          return { from, to, path: shape("path", { d: `M${GUTTER} ${a}C${bend} ${a} ${bend} ${b} ${GUTTER} ${b}` }) };
        }),
    );
    const drawing = shape("svg", { "aria-hidden": "true" });
    drawing.append(...this.edges.map((edge) => edge.path), ...stages.map((s) => shape("circle", { cx: GUTTER, cy: middle(s.id), r: 3 })));
    find("graph").append(drawing);
  }

  private highlight(id: number | undefined): void {
    for (const { from, to, path } of this.edges) {
      path.classList.toggle("in", to === id);
      path.classList.toggle("out", from === id);
    }
  }
}
