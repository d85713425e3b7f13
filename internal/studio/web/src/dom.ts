// Making and finding elements. Strings become text nodes, never markup.

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function find<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export function press(button: Element, pressed: boolean): void {
  button.setAttribute("aria-pressed", String(pressed));
}

export function canvasOf(image: ImageBitmap): HTMLCanvasElement {
  const canvas = make("canvas", { width: image.width, height: image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas;
}

/** Returns a test of whether a value differs from the last one tested, so that focus and scrolling survive other news. */
export function changes(): (value: unknown) => boolean {
  let last: string | undefined;
  return (value) => last !== (last = JSON.stringify(value));
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}
