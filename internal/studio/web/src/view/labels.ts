// The names of sites, as text over the view.
import { type Camera, Ray } from "three";
import { find, make } from "../dom";
import type { Land } from "./land";
import { FLAG_METRES } from "./marks";

export class Labels {
  private readonly layer = find("labels");
  private elements: HTMLElement[] = [];

  show(land: Land): void {
    this.elements = land.sites.map(({ text, colour }) => {
      const element = make("span", {}, text);
      Object.assign(element.style, { background: colour, visibility: "hidden" });
      return element;
    });
    this.layer.replaceChildren(...this.elements);
  }

  /** A label behind a hill is faint, and one that would cover an earlier one is left out. */
  place(land: Land, camera: Camera, shown: boolean): void {
    this.layer.hidden = !shown;
    if (!shown) return;
    const { clientWidth, clientHeight } = this.layer;
    const sizes = this.elements.map((element) => [element.offsetWidth, element.offsetHeight]);
    const taken: DOMRect[] = [];
    land.sites.forEach(({ foot }, i) => {
      const top = foot.clone().setY(foot.y + FLAG_METRES);
      const { x, y, z } = top.clone().project(camera);
      const [width, height] = sizes[i];
      const box = new DOMRect(((1 + x) * clientWidth - width) / 2, ((1 - y) * clientHeight) / 2 - height - 4, width, height);
      const free = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1 && !taken.some((b) => b.left < box.right && box.left < b.right && b.top < box.bottom && box.top < b.bottom);
      const { style } = this.elements[i];
      style.visibility = free ? "" : "hidden";
      if (!free) return;
      taken.push(box);
      const hit = land.hit(new Ray(camera.position, top.clone().sub(camera.position).normalize()));
      style.opacity = hit && hit.distanceTo(camera.position) < top.distanceTo(camera.position) ? "0.35" : "0.92";
      style.transform = `translate(${Math.round(box.x)}px, ${Math.round(box.y)}px)`;
    });
  }
}
