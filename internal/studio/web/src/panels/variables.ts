// A control for each of the recipe's variables.
import { changes, find, make } from "../dom";
import type { Settings } from "../settings";
import type { Variable } from "../state";

/** A recipe does not say which numbers are counts, so whole bounds and a whole default are taken to mean one. */
function stepOf(min: number, max: number, initial: number): number {
  if (max - min > 2 && [min, max, initial].every(Number.isInteger)) return 1;
  return Number(`1e${Math.floor(Math.log10((max - min) / 100))}`);
}

export class Variables {
  private readonly changed = changes();
  private refreshers: (() => void)[] = [];

  constructor(private readonly settings: Settings) {
    find("reset").onclick = () => settings.reset();
  }

  show(variables: Variable[]): void {
    if (this.changed(variables.map((v) => ({ ...v, value: "" })))) {
      this.refreshers = [];
      const rows = variables.map((v, i) => this.row(v, `variable-${i}`));
      find("variables").replaceChildren(...(rows.length ? rows : [make("p", { className: "note" }, "The recipe has no variable blocks.")]));
    }
    for (const refresh of this.refreshers) refresh();
    find<HTMLButtonElement>("reset").disabled = this.settings.variables.size === 0 && !this.settings.seed;
  }

  private row(v: Variable, id: string): HTMLElement {
    const set = (value: string | null) => this.settings.set(v.name, value === v.default ? null : value);
    const field = make("input", v.type === "bool" ? { id, type: "checkbox" } : { id, spellcheck: false });
    field.onchange = () => set(v.type === "bool" ? String(field.checked) : field.value);
    const reset = make("button", { className: "small", title: `Reset to ${v.default}`, ariaLabel: `Reset ${v.name}`, onclick: () => set(null) }, "↺");
    const row = make("div", { className: "variable" }, make("label", { htmlFor: id, title: v.name }, v.name), field, reset);
    const inputs = [field];
    if (v.type === "number" && v.min !== null && v.max !== null && v.min < v.max) {
      const step = String(stepOf(v.min, v.max, Number(v.default)));
      const slider = make("input", { type: "range", min: String(v.min), max: String(v.max), step, ariaLabel: v.name });
      slider.oninput = () => set(slider.value);
      inputs.push(slider);
      row.append(slider);
    }
    if (v.description) row.append(make("p", { className: "note" }, v.description));
    const valueChanged = changes();
    this.refreshers.push(() => {
      const value = this.settings.variables.get(v.name) ?? v.default;
      reset.disabled = !this.settings.variables.has(v.name);
      if (!valueChanged(value)) return; // or progress would wipe what is being typed
      for (const input of inputs) Object.assign(input, { value, checked: value === "true" });
    });
    return row;
  }
}
