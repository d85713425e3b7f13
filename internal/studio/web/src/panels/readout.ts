// What the world holds under the cursor.
import type { Source } from "../api";
import { find } from "../dom";
import type { Probe } from "../state";

type Place = { x: number; y: number; z: number } | null;

function describe(p: Probe): string {
  const parts = [`x ${p.x.toFixed(1)}`, `z ${p.z.toFixed(1)}`, `height ${p.height.toFixed(2)} m`, `slope ${p.slope.toFixed(0)}°`];
  return [...parts, p.depth !== 0 && `${Math.abs(p.depth).toFixed(1)} m ${p.depth > 0 ? "under" : "over"} the ground`, p.material, p.water > 0 && `water ${p.water.toFixed(2)} m`, p.value].filter(Boolean).join(" · ");
}

export class Readout {
  private source: Source | undefined;
  private wanted: Place = null;
  private asking = false;

  show(source: Source): void {
    this.source = source;
    this.refresh();
  }

  /** Reads the same place again, since the cursor may rest while the world changes. */
  refresh(): void {
    this.point(this.wanted && { ...this.wanted });
  }

  point(place: Place): void {
    this.wanted = place;
    if (!place) find("readout").textContent = "";
    else if (!this.asking) void this.ask();
  }

  /** Keeps one request open, for the latest place. */
  private async ask(): Promise<void> {
    this.asking = true;
    for (let asked: Place = null; this.source && this.wanted && this.wanted !== asked; ) {
      asked = this.wanted;
      const text = await this.source.probe(asked.x, asked.z, asked.y).then(describe, () => "");
      find("readout").textContent = this.wanted ? text : "";
    }
    this.asking = false;
  }
}
