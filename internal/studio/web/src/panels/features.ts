// The match's plates and corridors, and the volumes of the one that is chosen.
import { earthworks } from "../api";
import { find, make, press } from "../dom";
import type { Feature, News } from "../state";

/** The list has the newest, and so has the view. */
const MAX_LISTED = 200;

const cubic = (volume: number) => `${volume.toLocaleString("en", { maximumFractionDigits: volume < 100 ? 1 : 0 })}\u00a0m³`;
const nameOf = ({ kind, deck, id }: Feature) => `${deck ? "deck" : kind} ${id}`;

export class Features {
  listed: Feature[] = [];
  private older = 0;
  private id = 0;
  private measuring = false;
  private outdated = false;

  constructor(private readonly onRemove: (feature: Feature) => void, private readonly onChange: () => void) {}

  get chosen(): Feature | undefined {
    return this.listed.find(({ id }) => id === this.id);
  }

  hear({ features }: News): void {
    if (features) {
      this.listed = features.slice(-MAX_LISTED).reverse();
      this.older = features.length - this.listed.length;
      this.list();
    }
    void this.measure();
  }

  /** The news of it may be still to come. */
  choose(id: number): void {
    this.id = id;
    this.list();
    void this.measure();
  }

  private list(): void {
    const rows = this.listed.map((feature) => {
      const { id } = feature;
      const name = make("button", { onclick: () => this.choose(id === this.id ? 0 : id) }, `${nameOf(feature)} · ${feature.author}`);
      press(name, id === this.id);
      return make("div", { className: "feature" }, name, make("button", { className: "small", ariaLabel: `Remove ${nameOf(feature)}`, onclick: () => this.onRemove(feature) }, "Remove"));
    });
    const note = rows.length ? this.older && `And ${this.older} older ones.` : "No plate or corridor yet.";
    find("features").replaceChildren(...rows, make("p", { className: "note" }, note || ""));
    this.onChange();
  }

  /** Keeps one request open, since any edit beneath a feature changes its volumes. */
  private async measure(): Promise<void> {
    this.outdated = true;
    if (this.measuring) return;
    this.measuring = true;
    while (this.outdated) {
      this.outdated = false;
      const feature = this.chosen;
      const volumes = feature && (await earthworks(feature.id).catch(() => undefined));
      find("volumes").textContent = volumes ? `${nameOf(feature)}: cut ${cubic(volumes.cut)}, fill ${cubic(volumes.fill)}` : "";
    }
    this.measuring = false;
  }
}
