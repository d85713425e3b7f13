// node test/sculpted.js PCGD CHROMIUM RECIPE SEED OUTPUT uses every tool on a match, and saves a screenshot.
// With PCGD_SCREENSHOTS set to a folder, it leaves a picture of each tool's work there.
import { join } from "node:path";
import { drawn, openPage, startBrowser, startServer, startStudio } from "./session.js";

const [pcgd, executable, recipe, seed, path] = process.argv.slice(2);
const browser = await startBrowser(executable);
let server, studio, page;

const revision = async () => Number(await page.locator("#revision").textContent());

async function reach(wanted) {
  while ((await revision()) < wanted) await page.waitForTimeout(20);
}

/** Drags through some points, staying at each for some steps. */
async function drag(steps, ...points) {
  await page.mouse.move(...points[0]);
  await page.mouse.down();
  for (const point of points) {
    await page.mouse.move(...point);
    await reach((await revision()) + steps);
  }
  await page.mouse.up();
}

async function click(...points) {
  const before = await revision();
  for (const point of points) await page.mouse.click(...point);
  if (points.length > 1) await page.keyboard.press("Enter");
  await reach(before + 1);
}

const along = ([x0, y0], [x1, y1], count) => Array.from({ length: count }, (_, i) => [x0 + ((x1 - x0) * i) / (count - 1), y0 + ((y1 - y0) * i) / (count - 1)]);

const uses = [
  ["Raise", "]]]", () => drag(12, [560, 560], [600, 540], [640, 545])],
  ["Smooth", "", () => drag(5, [560, 520], [600, 500])],
  ["Lower", "[[", () => drag(6, [1120, 720], [1160, 720])],
  ["Flatten", "", () => drag(5, ...along([1000, 520], [1100, 520], 4))],
  ["Crater", "", () => click([620, 740])],
  ["Corridor", "]", () => click([850, 820], [880, 700], [820, 600], [860, 540])],
  ["Plate", "", () => click([820, 530], [930, 530], [920, 470], [825, 470])],
  ["Paint", "[[[", async () => {
    await page.getByRole("button", { name: "gravel" }).click();
    await drag(4, ...along([845, 505], [905, 495], 4));
  }],
];

try {
  server = await startServer(pcgd, [recipe, "--seed", seed]);
  studio = await startStudio(pcgd, ["--attach", server.grpc, "--author", "ann"]);
  page = await openPage(browser, 1600, 900);
  await page.goto(`${studio.url}/#eye=${process.env.EYE ?? "800,350,160,260"}`);
  await drawn(page);
  for (const [name, keys, use] of uses) {
    await page.getByRole("button", { name, exact: true }).click();
    for (const key of keys) await page.keyboard.press(key);
    await use();
    if (!process.env.PCGD_SCREENSHOTS) continue;
    await drawn(page);
    await page.screenshot({ path: join(process.env.PCGD_SCREENSHOTS, `${name}.png`) });
  }
  await drawn(page);
  await page.screenshot({ path, quality: 88 });
} finally {
  await browser.close();
  await studio?.stop();
  await server?.stop();
}
