// The choice of tool, its dials, and the materials to paint with.
import { changes, find, make, press } from "../dom";
import { digs, keyOf, leastPoints, type Setup, type Tool, TOOLS } from "../sculpt/tools";
import type { World } from "../state";

const HINTS: Record<Tool, string> = {
  camera: "Choose a tool to change the ground.",
  raise: "Hold or drag to raise the ground.",
  lower: "Hold or drag to lower the ground.",
  flatten: "Drag to level the ground at the height where you pressed.",
  smooth: "Hold or drag to smooth the ground.",
  paint: "Hold or drag to paint.",
  crater: "Click to blast a crater.",
  plate: "Click three or more corners; the first sets the height. Enter or a double-click places it, and Backspace takes a corner back.",
  corridor: "Click two or more points along it. Enter or a double-click places it, and Backspace takes a point back.",
  dig: "Click to take out a ball of rock, or drag for a trench. Click again to go deeper.",
  fill: "Click or drag to add rock.",
};

const DIALS = {
  radius: { title: "Radius", keys: "[ ]", unit: "m", values: [0.5, 1, 1.5, 2, 3, 4, 6, 8, 10, 12, 16, 20, 25, 32, 40, 50, 64, 80, 100] },
  bore: { title: "Radius", keys: "[ ]", unit: "m", values: [0.5, 1, 1.5, 2, 3, 4, 5, 6, 8] },
  width: { title: "Width", keys: "[ ]", unit: "m", values: [1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 30] },
  strength: { title: "Strength", keys: "- =", unit: "%", values: [1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100] },
};
type Dial = keyof typeof DIALS;

const dialsOf = (tool: Tool): Dial[] => (tool === "corridor" ? ["width"] : digs(tool) ? ["bore"] : tool === "camera" || leastPoints(tool) ? [] : ["radius", "strength"]);

export class Toolbox {
  readonly setup: Setup = { tool: "camera", radius: 16, strength: 40, width: 6, bore: 2, material: "0" };
  private readonly tools = new Map<Tool, HTMLButtonElement>();
  private readonly materials = new Map<string, HTMLElement>();
  private readonly dials = new Map<Dial, { label: HTMLElement; slider: HTMLInputElement; output: HTMLElement }>();
  private readonly paletteChanged = changes();

  constructor(private readonly onChange: () => void) {
    for (const tool of TOOLS) this.tools.set(tool, make("button", { ariaKeyShortcuts: keyOf(tool), onclick: () => this.choose(tool) }, tool[0].toUpperCase() + tool.slice(1)));
    find("tools").append(...this.tools.values());
    for (const dial of Object.keys(DIALS) as Dial[]) {
      const { title, keys, values } = DIALS[dial];
      const slider = make("input", { type: "range", min: "0", max: String(values.length - 1), ariaLabel: title, oninput: () => this.set({ [dial]: values[slider.valueAsNumber] }) });
      const output = make("output");
      const label = make("label", {}, make("span", {}, `${title} `, make("code", { className: "note" }, keys)), output, slider);
      this.dials.set(dial, { label, slider, output });
      find("dials").append(label);
    }
    this.draw();
  }

  show({ materials }: World): void {
    if (!this.paletteChanged(materials)) return;
    this.materials.clear();
    for (const { id, name, colour } of [...materials, { id: "0", name: "Rub out", colour: "" }]) {
      const swatch = make("i");
      swatch.style.background = colour;
      this.materials.set(id, make("button", { title: name, onclick: () => this.set({ material: id }) }, swatch, name));
    }
    find("materials").replaceChildren(...this.materials.values());
    Object.assign(this.tools.get("paint") ?? {}, materials.length ? { disabled: false, title: "" } : { disabled: true, title: "This world has no materials" });
    this.set({ material: materials.at(0)?.id ?? "0" });
  }

  choose(tool: Tool): void {
    if (!this.tools.get(tool)?.disabled) this.set({ tool });
  }

  /** Turns the tool's first or second dial by some notches. */
  turn(which: number, notches: number): void {
    const dial = dialsOf(this.setup.tool).at(which);
    if (!dial) return;
    const { values } = DIALS[dial];
    this.set({ [dial]: values[values.indexOf(this.setup[dial]) + notches] ?? this.setup[dial] });
  }

  private set(change: Partial<Setup>): void {
    Object.assign(this.setup, change);
    this.draw();
    this.onChange();
  }

  private draw(): void {
    const { setup } = this;
    for (const [tool, button] of this.tools) press(button, tool === setup.tool);
    for (const [id, button] of this.materials) press(button, id === setup.material);
    for (const [dial, { label, slider, output }] of this.dials) {
      label.hidden = !dialsOf(setup.tool).includes(dial);
      slider.valueAsNumber = DIALS[dial].values.indexOf(setup[dial]);
      slider.ariaValueText = output.textContent = `${setup[dial]} ${DIALS[dial].unit}`;
    }
    find("materials").hidden = setup.tool !== "paint";
    find("hint").textContent = HINTS[setup.tool];
  }
}
