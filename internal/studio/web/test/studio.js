// node test/studio.js PCGD CHROMIUM uses the studio as a designer would. TestStudioInABrowser runs it.
// With PCGD_SCREENSHOTS set to a folder, it leaves a picture of each step there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { drawn, openPage, startBrowser, startStudio } from "./session.js";

const [pcgd, executable] = process.argv.slice(2);
const examples = join(import.meta.dirname, "../../../../examples");
const cwd = mkdtempSync(join(tmpdir(), "pcgd-studio-"));
const save = (text) => writeFileSync(join(cwd, "alpine.hcl"), text);
const markup = "<img src=x onerror=alert(1)>";
const recipe = readFileSync(join(examples, "alpine.hcl"), "utf8").replace("= 4097", "= 1025").replace("Height of the highest", `${markup} Height of the highest`);
cpSync(join(examples, "shared"), join(cwd, "shared"), { recursive: true });
save(recipe);

/** Drawing in software costs by the pixel. */
const SCALE = process.env.PCGD_SCREENSHOTS ? 1 : 0.5;

const complaints = [];
let browser, studio, page;

const text = (selector) => page.locator(selector).textContent();
const button = (name) => page.getByRole("button", { name, exact: true });
const digest = () => text("#digest-world");

/** Returns a picture of a part of the 3D view that no card covers. */
async function view(name) {
  await drawn(page);
  if (process.env.PCGD_SCREENSHOTS) await page.screenshot({ path: join(process.env.PCGD_SCREENSHOTS, `${name}.png`) });
  return page.screenshot({ clip: { x: 500, y: 220, width: 280, height: 160 } });
}

async function rebuilt(action) {
  const before = await digest();
  await action();
  await page.locator("#digest-world", { hasNotText: before }).waitFor();
  await drawn(page);
}

function sameAsTheCommandBuilds(command, shown) {
  const built = execFileSync(pcgd, [...command.split(" ").slice(1), "--json"], { cwd });
  assert.equal(shown, JSON.parse(built).digests.world);
}

const steps = {
  async "loads the world"() {
    await page.goto(studio.url);
    // Flat colour or bare sky would pack into far less.
    assert.ok((await view("loaded")).length > 40_000 * SCALE ** 2, "the view is blank");
    assert.match(await text("#labels"), /Spawn.*Extraction.*airstrip/);
    assert.ok((await page.locator("#graph path").count()) > 20);
    assert.ok((await text("#variables")).includes(markup));
    await page.mouse.move(560, 340);
    await page.locator("#readout", { hasText: /height -?\d+\.\d\d m · slope \d+°/ }).waitFor();
    await page.locator("#seeds canvas").first().waitFor();
  },

  async "follows a slider"() {
    const before = await view("before");
    await rebuilt(() => page.getByRole("slider", { name: "relief" }).fill("420"));
    assert.ok(!before.equals(await view("slider")), "the view did not change");
    assert.equal(await text("#command"), "pcgd build alpine.hcl --var relief=420");
    sameAsTheCommandBuilds(await text("#command"), await digest());
  },

  async "shows a stage, and what it changed"() {
    const world = await view("before");
    await page.locator(".stage", { hasText: "gullies" }).click();
    const legend = await text("#legend-text");
    const output = await view("stage");
    await button("What it changed").click();
    assert.notEqual(await text("#legend-text"), legend);
    assert.ok(!output.equals(world) && !output.equals(await view("changed")), "the view did not change");
    // The ground here is high, and a gully is shallow.
    await page.mouse.move(660, 300);
    await page.locator("#readout", { hasText: /height \d{2,}.* · -?\d(\.\d+)? m$/ }).waitFor();
    await button("Finished world").click();
    assert.ok(world.equals(await view("before")), "the finished world did not come back");
  },

  async "keeps the world while the file is broken"() {
    const [world, before] = [await view("before"), await digest()];
    const bad = "  wavelenght = 260";
    const broken = recipe.replace("  wavelength = 260", bad);
    // A thumbnail that is asked for as the file breaks is refused, which a browser logs.
    await page.locator("#seeds button:last-child canvas").waitFor();
    save(broken);
    await page.locator("#error pre", { hasText: `${broken.split("\n").indexOf(bad) + 1} | ${bad}` }).waitFor();
    assert.ok(world.equals(await view("broken")), "the last good world went away");
    assert.equal(await digest(), before);
    await rebuilt(() => save(recipe.replace("#27412a", "#47412a")));
    assert.ok(await page.locator("#error").isHidden());
    await rebuilt(() => save(recipe));
    assert.equal(await digest(), before);
    assert.ok(world.equals(await view("mended")), "the camera moved");
  },

  async "takes a seed of 64 bits"() {
    await rebuilt(async () => {
      await page.locator("#seed").fill("18446744073709551615");
      await page.keyboard.press("Enter");
    });
    assert.match(await text("#command"), /--seed 18446744073709551615 /);
    sameAsTheCommandBuilds(await text("#command"), await digest());
    await rebuilt(() => button("Reset all").click());
    assert.equal(await text("#command"), "pcgd build alpine.hcl");
  },

  async walks() {
    await button("Walk").click();
    const standing = await view("standing");
    await page.keyboard.press("w", { delay: 500 });
    assert.ok(!standing.equals(await view("walked")), "the view did not change");
    await button("Whole world").click();
    await drawn(page);
  },

  "logs no error"() {
    assert.deepEqual(complaints, []);
  },

  async "drops a value that is refused"() {
    const field = page.getByRole("textbox", { name: "relief" });
    const value = await field.inputValue();
    await field.fill("a/b");
    await page.keyboard.press("Enter");
    await page.locator("#trouble", { hasText: "could name a file" }).waitFor();
    assert.equal(await field.inputValue(), value);
    assert.equal(await text("#command"), "pcgd build alpine.hcl");
  },

  async "finds a server that comes back, and labels its preview"() {
    await studio.stop();
    await page.locator("#lost").waitFor();
    // With --preview, no full world races to replace the preview.
    studio = await startStudio(pcgd, ["alpine.hcl", "--preview", "4", "--seed", "5", "--var", "relief=300"], { cwd, port: new URL(studio.url).port });
    await page.locator("#quality", { hasText: "Quick preview 1/4" }).waitFor();
    assert.ok(await page.locator("#lost").isHidden());
    assert.equal(await text("#command"), "pcgd build alpine.hcl --preview 4 --seed 5 --var relief=300");
  },

  async "explains a lack of WebGL"() {
    await browser.close();
    browser = await startBrowser(executable, "--disable-3d-apis");
    page = await openPage(browser, 1100, 640);
    await page.goto(studio.url);
    await page.locator("#no-webgl").waitFor();
    await page.locator(".stage", { hasText: "ranges" }).click();
    await page.locator("#legend canvas").waitFor();
  },
};

try {
  browser = await startBrowser(executable);
  page = await openPage(browser, 1100, 640, SCALE);
  studio = await startStudio(pcgd, ["alpine.hcl"], { cwd });
  page.on("console", (message) => message.type() === "error" && complaints.push(`${message.text()} ${message.location().url}`));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => request.url().startsWith(studio.url) || complaints.push(`asked for ${request.url()}`));
  for (const [name, step] of Object.entries(steps)) {
    console.log(`${process.uptime().toFixed(0)} s: the page ${name}`);
    await step();
  }
} catch (error) {
  console.error("the console had:", complaints);
  throw error;
} finally {
  await browser?.close();
  await studio?.stop();
  rmSync(cwd, { recursive: true, force: true });
}
