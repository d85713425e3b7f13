// The card of the picked stage: which output is shown, its map, and what its colours mean.
import { canvasOf, find, make, press } from "../dom";
import type { Pick } from "../state";

export class Legend {
  private readonly card = find("legend");
  private readonly body = make("div");

  constructor(private readonly onPick: (pick: Pick | null) => void) {}

  show(pick: Pick | null): void {
    this.card.hidden = !pick;
    if (!pick) return;
    const { stage, output } = pick;
    const outputs = make("select", { ariaLabel: "Output" }, ...stage.outputs.map((o) => make("option", { selected: o === output }, o.name === o.kind ? o.name : `${o.name} (${o.kind})`)));
    outputs.onchange = () => this.onPick({ ...pick, output: stage.outputs[outputs.selectedIndex] });
    const modes = [false, true].map((changed) => {
      const button = make("button", { onclick: () => this.onPick({ ...pick, changed }) }, changed ? "What it changed" : "Output");
      if (changed && !output.changes) Object.assign(button, { disabled: true, title: "This output replaces none of the stage's inputs" });
      press(button, changed === pick.changed);
      return button;
    });
    this.body.replaceChildren(make("p", { className: "note" }, "Drawing…"));
    const title = make("p", {}, make("strong", {}, stage.name), " ", make("span", { className: "note" }, stage.uses));
    this.card.replaceChildren(title, outputs, make("span", { className: "choice" }, ...modes), this.body);
  }

  fill(image: ImageBitmap, text: string): void {
    if (!this.card.hidden) this.body.replaceChildren(canvasOf(image), make("p", { id: "legend-text" }, text));
  }
}
