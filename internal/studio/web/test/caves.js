// node test/caves.js PCGD CHROMIUM goes through the caves of a recipe, and digs in those of a match. TestCavesInABrowser runs it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { drawn, openPage, runSteps, startBrowser, startServer, startStudio } from "./session.js";

const [pcgd, executable] = process.argv.slice(2);
const RECIPE = [join(import.meta.dirname, "../../../../examples/caves.hcl"), "--var", "side=257", "--seed", "1"];
const MIDDLE = { x: 390, y: 260 };
let browser, server, studio, page, way;

const click = (name) => page.getByRole("button", { name, exact: true }).click();

/** What the readout says of a place that is some pixels below the middle of the view. */
async function readout(down) {
  await page.mouse.move(0, 0);
  await drawn(page);
  await page.mouse.move(MIDDLE.x, MIDDLE.y + down);
  const text = await page.locator("#readout", { hasText: "height" }).textContent();
  const [x, z, y] = /x (\S+) · z (\S+) · height (\S+)/.exec(text).slice(1).map(Number);
  return { x, y, z, under: Number(/(\S+) m under/.exec(text)?.[1] ?? 0) };
}

const apart = ({ x, y, z }, point) => Math.hypot(x - point[0], y - point[1], z - point[2]);

/** Waits for the page to act on the address, which it does some time after a navigation has ended. */
async function walkTo(...numbers) {
  if (!page.url().startsWith(studio.url)) return page.goto(`${studio.url}/#walk=${numbers}`);
  await page.evaluate((hash) => new Promise((resolve) => {
    globalThis.addEventListener("hashchange", () => resolve(), { once: true });
    globalThis.location.hash = hash;
  }), `walk=${numbers}`);
}

/** Stands halfway along the route, and looks down. */
async function goInside(heading) {
  const [x, y, z] = way[way.length >> 1];
  await walkTo(x, y + 1, z, heading, -85);
  await page.getByLabel("Vegetation").uncheck();
  const floor = await readout(0);
  assert.ok(floor.under > 3 && apart(floor, [x, y, z]) < 1, `the floor at ${[x, y, z]} is ${JSON.stringify(floor)}`);
  return floor;
}

const steps = {
  async "stand on a cave's floor"() {
    studio = await startStudio(pcgd, RECIPE);
    const events = await fetch(`${studio.url}/api/events`);
    let heard = "";
    for await (const text of events.body.pipeThrough(new TextDecoderStream())) {
      if ((way = /"ways":\[(\[\[.*?\]\])/.exec((heard += text))?.[1])) break;
    }
    way = JSON.parse(way);
    await goInside(0);
  },

  async "stop at its walls"() {
    const before = await readout(0);
    await page.keyboard.down("Shift");
    for (const key of "WD") await page.keyboard.press(key, { delay: 500 });
    await page.keyboard.up("Shift");
    const after = await readout(0);
    assert.ok(after.under > 3 && apart(after, [before.x, before.y, before.z]) > 0.3, `the walker came to ${JSON.stringify(after)}`);
  },

  async "go to the entrance, and follow the route"() {
    await click("Entrance");
    const ahead = await readout(190);
    assert.ok(apart(ahead, way[0]) < 15, `from the entrance at ${way[0]}, the floor ahead is ${JSON.stringify(ahead)}`);
    await click("Follow route");
    await page.locator("#follow[aria-pressed=true]").waitFor();
    await page.keyboard.press("s");
    await page.locator("#follow[aria-pressed=false]").waitFor();
  },

  async "see the caves through the hill"() {
    const floor = await goInside(90);
    await walkTo(floor.x, floor.y + floor.under + 1, floor.z, 0, -90);
    assert.equal((await readout(0)).under, 0);
    await page.getByLabel("X-ray").check();
    assert.ok((await readout(0)).under > 3);
  },

  async "hear that the route clipped a dig"() {
    await page.goto("about:blank");
    await studio.stop();
    server = await startServer(pcgd, RECIPE);
    studio = await startStudio(pcgd, ["--attach", server.grpc]);
    const before = await goInside(0);
    await click("Dig");
    await page.mouse.click(MIDDLE.x, MIDDLE.y);
    await page.locator("#refused", { hasText: "Clipped" }).waitFor();
    await page.locator("#revision", { hasText: "1" }).waitFor();
    assert.ok(Math.abs((await readout(0)).y - before.y) < 0.5);
  },
};

try {
  browser = await startBrowser(executable);
  page = await openPage(browser, 800, 480, 0.3);
  await runSteps([page], steps);
} finally {
  await browser?.close();
  await studio?.stop();
  await server?.stop();
}
