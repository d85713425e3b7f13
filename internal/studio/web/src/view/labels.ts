// The names of sites, as text over the view.
import { type Camera, Ray } from "three";
import { find, make } from "../dom";
import type { Land } from "./land";
import { FLAG_METRES } from "./marks";

export class Labels {
  private readonly layer = find("labels");
  private elements: HTMLElement[] = [];
  private pins: HTMLElement[] = [];

  show(land: Land): void {
    const coloured = (element: HTMLElement, background: string) => {
      Object.assign(element.style, { background, visibility: "hidden" });
      return element;
    };
    this.elements = land.sites.map(({ text, colour }) => coloured(make("span", {}, text), colour));
    this.pins = land.sites.map(({ colour }) => coloured(make("i"), colour));
    this.layer.replaceChildren(...this.pins, ...this.elements);
  }

  /** A label behind a hill is faint, and one that would cover an earlier one leaves only its pin. */
  place(land: Land, camera: Camera, shown: boolean): void {
    this.layer.hidden = !shown;
    if (!shown) return;
    const { clientWidth, clientHeight } = this.layer;
    const sizes = this.elements.map((element) => [element.offsetWidth, element.offsetHeight]);
    const taken: DOMRect[] = [];
    land.sites.forEach(({ foot, site }, i) => {
      const top = foot.clone().setY(foot.y + (site ? FLAG_METRES : 1));
      const { x, y, z } = top.clone().project(camera);
      const [width, height] = sizes[i];
      const box = new DOMRect(((1 + x) * clientWidth - width) / 2, ((1 - y) * clientHeight) / 2 - height - 6, width, height);
      const seen = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1;
      const free = seen && !taken.some((b) => b.left < box.right && box.left < b.right && b.top < box.bottom && box.top < b.bottom);
      const [label, pin] = [this.elements[i].style, this.pins[i].style];
      label.visibility = free ? "" : "hidden";
      pin.visibility = seen ? "" : "hidden";
      if (free) taken.push(box);
      if (!seen) return;
      const hit = land.hit(new Ray(camera.position, top.clone().sub(camera.position).normalize()));
      label.opacity = pin.opacity = hit && hit.distanceTo(camera.position) < top.distanceTo(camera.position) ? "0.5" : "0.92";
      label.transform = `translate(${Math.round(box.x)}px, ${Math.round(box.y)}px)`;
      pin.transform = `translate(${Math.round(box.x + width / 2)}px, ${Math.round(box.bottom)}px)`;
    });
  }
}
