// node test/sculpt.js PCGD CHROMIUM sculpts a match in two windows. TestSculptingInTwoWindows runs it.
// With PCGD_SCREENSHOTS set to a folder, it leaves a picture of the sculpted, the restored and the dug ground there.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { drawn, openPage, runSteps, startBrowser, startServer, startStudio } from "./session.js";

const [pcgd, executable] = process.argv.slice(2);
const cwd = mkdtempSync(join(tmpdir(), "pcgd-sculpt-"));
cpSync(join(import.meta.dirname, "meadow.hcl"), join(cwd, "meadow.hcl"));

const MIDDLE = [400, 370];
const GROUND = { x: 200, y: 200, width: 380, height: 240 };
/** Drawing in software costs by the pixel. */
const SCALE = 0.4;
let browser, server, studio, ann, bob, untouched;

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits until a window has drawn the server's state, and returns that and a picture of its ground. */
async function settled(page) {
  for (;;) {
    const { revision, state } = await (await fetch(`http://${server.http}/v1/edits`)).json();
    await page.mouse.move(0, 0);
    await drawn(page);
    if ((await page.locator("#revision").textContent()) !== revision || (await page.locator("#view").getAttribute("aria-busy")) !== "false") continue;
    assert.equal(await page.locator("#state").textContent(), state);
    await page.locator("#refused").evaluate((card) => (card.hidden = true));
    return { state, picture: await page.screenshot({ clip: GROUND }) };
  }
}

/** Makes an edit, and returns the state that the first window comes to. */
async function edit(action) {
  const before = await ann.locator("#state").textContent();
  await action();
  return ann.locator("#state", { hasNotText: before }).textContent();
}

/** Checks too that both windows then draw the same ground. */
async function edited(name, action) {
  await edit(action);
  const [first, second] = [await settled(ann), await settled(bob)];
  if (process.env.PCGD_SCREENSHOTS) await ann.screenshot({ path: join(process.env.PCGD_SCREENSHOTS, `${name}.png`) });
  assert.equal(first.state, second.state);
  await assertAlike(first.picture, second.picture, "the windows");
  return second;
}

/** The share of pixels that plainly differ. A few may, since the view's depth range follows the highest ground that it has seen. */
function unlike(...pictures) {
  return bob.evaluate(async (texts) => {
    const [a, b] = await Promise.all(texts.map(async (text) => {
      const image = await globalThis.createImageBitmap(new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]));
      const pen = new globalThis.OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      return pen.getImageData(0, 0, image.width, image.height).data;
    }));
    return (4 * a.filter((value, i) => i % 4 === 1 && Math.abs(value - b[i]) > 3).length) / a.length;
  }, pictures.map((picture) => picture.toString("base64")));
}

async function assertAlike(a, b, what) {
  const share = await unlike(a, b);
  assert.ok(share < 0.001, `${what} differ in ${share} of their pixels`);
}

async function heightUnderCursor(page) {
  await page.mouse.move(...MIDDLE);
  return /x .* height -?[\d.]+/.exec(await page.locator("#readout", { hasText: "height" }).textContent())[0];
}

const steps = {
  async "open the match"() {
    for (const page of [ann, bob]) await page.goto(`${studio.url}/#eye=64,150,0,22`);
    untouched = await settled(ann);
    await bob.getByLabel("Author").fill("bob");
    await bob.getByLabel("Author").blur();
    assert.equal(await ann.getByLabel("Author").inputValue(), "ann");
    assert.equal(await ann.locator("#link").textContent(), "Connected");
    assert.ok(await ann.locator("#variables").isHidden());
  },

  async "show a stroke alike, and as a fresh window does"() {
    const before = await heightUnderCursor(bob);
    const { picture } = await edited("raised", async () => {
      await button(ann, "Raise").click();
      await ann.mouse.move(MIDDLE[0] - 30, MIDDLE[1]);
      assert.match(await ann.locator("#ring").getAttribute("d"), /^M/);
      await ann.mouse.down();
      await ann.mouse.move(...MIDDLE);
      await ann.locator("#revision", { hasText: /\d\d/ }).waitFor();
      await ann.mouse.up();
      // This is sent after the stroke's last step.
      await ann.keyboard.press("Control+y");
      await ann.locator("#refused", { hasText: "nothing to undo" }).waitFor();
    });
    assert.ok((await unlike(picture, untouched.picture)) > 0.02);
    assert.notEqual(await heightUnderCursor(bob), before);
    assert.equal(await heightUnderCursor(ann), await heightUnderCursor(bob));
    await bob.reload();
    await assertAlike((await settled(bob)).picture, picture, "redrawn and freshly loaded ground");
  },

  async "explain a conflict"() {
    await edit(async () => {
      await button(bob, "Crater").click();
      await bob.mouse.click(...MIDDLE);
    });
    await ann.keyboard.press("Control+z");
    await ann.locator("#refused", { hasText: "Refused (conflict)" }).waitFor();
    const beneath = await ann.locator("#refused").evaluate((card) => {
      const { x, y } = card.getBoundingClientRect();
      return card.ownerDocument.elementFromPoint(x + 20, y + 20).id;
    });
    assert.equal(beneath, "canvas", "the notice is in the tool's way");
  },

  async "undo the whole stroke"() {
    await edit(() => button(bob, "Undo").click());
    const { state, picture } = await edited("undone", () => ann.keyboard.press("Control+z"));
    assert.equal(state, untouched.state);
    await assertAlike(picture, untouched.picture, "restored and untouched ground");
  },

  async "place a plate and remove it"() {
    await edit(async () => {
      await ann.keyboard.press("7");
      await ann.mouse.click(MIDDLE[0] - 30, MIDDLE[1]);
      await ann.mouse.click(MIDDLE[0] + 30, MIDDLE[1]);
      await ann.mouse.dblclick(MIDDLE[0], MIDDLE[1] + 30);
    });
    await ann.locator("#volumes", { hasText: /plate \d+: cut [\d.,]+\sm³, fill [\d.,]+\sm³/ }).waitFor();
    await bob.getByLabel("Remove plate").click();
    await bob.locator("#refused", { hasText: "not yours" }).waitFor();
    assert.equal(await edit(() => ann.getByLabel("Remove plate").click()), untouched.state);
  },

  async "draw the ground over a buried dig as it was"() {
    await bob.goto("about:blank");
    const requests = [{ dig: { at: { x_mm: 64_000, y_mm: -20_000, z_mm: 112_000 }, radius_mm: 3000 } }];
    await edit(() => ann.request.post(`${studio.url}/api/edits`, { data: { requests } }));
    const { picture } = await settled(ann);
    assert.ok(await ann.getByLabel("X-ray").isVisible());
    const share = await unlike(picture, untouched.picture);
    assert.ok(share < 0.01, `the volume's ground differs from the terrain's in ${share} of the pixels`);
    await edit(() => ann.keyboard.press("Control+z"));
  },

  async "dig a trench, and fill"() {
    const revision = Number(await ann.locator("#revision").textContent());
    for (const key of "9]]]]]") await ann.keyboard.press(key);
    await ann.mouse.move(MIDDLE[0] - 30, MIDDLE[1]);
    await ann.mouse.down();
    await ann.mouse.move(...MIDDLE);
    await ann.mouse.up();
    await ann.locator("#revision", { hasText: String(revision + 2) }).waitFor();
    const dug = await settled(ann);
    if (process.env.PCGD_SCREENSHOTS) await ann.screenshot({ path: join(process.env.PCGD_SCREENSHOTS, "dug.png") });
    assert.ok((await unlike(dug.picture, untouched.picture)) > 0.02);
    await ann.mouse.move(...MIDDLE);
    await ann.locator("#readout", { hasText: "under the ground" }).waitFor();

    await ann.keyboard.press("f");
    await edit(() => ann.mouse.click(...MIDDLE));
    assert.ok((await unlike((await settled(ann)).picture, dug.picture)) > 0.01);
    assert.equal(await edit(() => ann.keyboard.press("Control+z")), dug.state);
  },

  async "hold back an edit's tiles until its pages have come"() {
    const before = await settled(ann);
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await ann.route(/column/, (route) => released.then(() => route.continue()));
    const tiles = ann.waitForResponse(/edited/);
    await ann.keyboard.press("6");
    await edit(() => ann.mouse.click(...MIDDLE));
    await tiles;
    await ann.mouse.move(0, 0);
    for (let i = 0; i < 2; i++) await ann.getByLabel("Layout").click();
    await assertAlike(await ann.screenshot({ clip: GROUND }), before.picture, "the ground before an edit and during it");
    release();
    assert.ok((await unlike((await settled(ann)).picture, before.picture)) > 0.02);
    await edit(() => ann.keyboard.press("Control+z"));
    assert.equal(await edit(() => ann.keyboard.press("Control+z")), untouched.state);
    await assertAlike((await settled(ann)).picture, untouched.picture, "refilled and untouched ground");
  },

  async "paint, rub out and redo"() {
    for (const key of "5======") await ann.keyboard.press(key);
    const painted = await edit(() => ann.mouse.click(...MIDDLE));
    await button(ann, "Rub out").click();
    for (const key of "]]]]") await ann.keyboard.press(key);
    assert.equal(await edit(() => ann.mouse.click(...MIDDLE)), untouched.state);
    assert.equal(await edit(() => ann.keyboard.press("Control+z")), painted);
    assert.equal(await edit(() => ann.keyboard.press("Control+Shift+z")), untouched.state);
  },

  async "turn the view with a tool in hand"() {
    const before = await heightUnderCursor(ann);
    await ann.keyboard.press("1");
    await ann.mouse.down({ button: "right" });
    await ann.mouse.move(MIDDLE[0] + 20, MIDDLE[1]);
    await ann.mouse.up({ button: "right" });
    assert.equal((await settled(ann)).state, untouched.state);
    assert.notEqual(await heightUnderCursor(ann), before);
  },

  async "walk after choosing a tool"() {
    for (const name of ["Whole world", "Walk", "Crater"]) await button(ann, name).click();
    await drawn(ann);
    const before = await heightUnderCursor(ann);
    await ann.keyboard.press("w", { delay: 100 });
    await ann.mouse.move(0, 0);
    await drawn(ann);
    assert.notEqual(await heightUnderCursor(ann), before);
  },

  async "say that the server is gone"() {
    await server.stop();
    await ann.locator("#link", { hasText: "Not connected" }).waitFor();
  },
};

try {
  server = await startServer(pcgd, ["meadow.hcl", "--seed", "1"], { cwd });
  studio = await startStudio(pcgd, ["--attach", server.grpc, "--author", "ann"], { cwd });
  browser = await startBrowser(executable);
  [ann, bob] = [await openPage(browser, 800, 480, SCALE), await openPage(browser, 800, 480, SCALE)];
  await runSteps([ann, bob], steps);
} finally {
  await browser?.close();
  await studio?.stop();
  await server?.stop();
  rmSync(cwd, { recursive: true, force: true });
}
