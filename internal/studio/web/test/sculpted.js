// node test/sculpted.js PCGD CHROMIUM RECIPE OUTPUT sculpts a valley of alpine, and saves a screenshot.
// It sends the edits itself, since how much a drag does depends on how long it takes.
import { drawn, openPage, startBrowser, startServer, startStudio } from "./session.js";

const [pcgd, executable, recipe, path] = process.argv.slice(2);
const EYE = { x: 850, z: 590, heading: 160, height: 105 };
const [GRAVEL, SNOW] = [6, 5];

/** A place some metres right of the eye, and ahead of it. */
function at(right, ahead) {
  const [sin, cos] = [Math.sin((EYE.heading * Math.PI) / 180), Math.cos((EYE.heading * Math.PI) / 180)];
  return { x_mm: Math.round(1000 * (EYE.x + right * cos + ahead * sin)), z_mm: Math.round(1000 * (EYE.z + right * sin - ahead * cos)) };
}

async function sculpt(url, world) {
  const post = async (to, body) => (await fetch(to, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) })).json();
  const ground = async ({ x_mm, z_mm }) => Math.round(1000 * (await (await fetch(`${url}/api/worlds/${world}/probe?x=${x_mm / 1000}&z=${z_mm / 1000}`)).json()).height);
  const level = (await ground(at(0, 270))) + 5000;
  const raise = (right, ahead, radius, amount) => ({ raise: { ...at(right, ahead), radius_mm: 1000 * radius, amount_mm: 1000 * amount } });
  const paint = (right, ahead, radius, material) => ({ paint: { ...at(right, ahead), radius_mm: 1000 * radius, hardness: 600_000, material } });
  const road = [at(10, 185), at(22, 215), at(5, 252)];
  const requests = [
    raise(75, 340, 70, 34), raise(110, 320, 50, 20), raise(45, 365, 45, 16), paint(80, 338, 16, SNOW),
    { crater: { ...at(-36, 196), radius_mm: 14_000, depth_mm: 6000, rim_mm: 2500 } },
    { place: { shape: "SHAPE_CORRIDOR", width_mm: 8000, points: await Promise.all(road.map(async (p, i) => ({ ...p, y_mm: i === 2 ? level : (await ground(p)) + 1500 }))) } },
    { place: { shape: "SHAPE_PLATE", points: [at(-22, 250), at(22, 250), at(22, 295), at(-22, 295)].map((p) => ({ ...p, y_mm: level })) } },
    paint(-7, 268, 14, GRAVEL), paint(7, 276, 14, GRAVEL),
  ];
  const { results } = await post(`${url}/api/edits`, { requests });
  if (!results || results.some((result) => result.refusal)) throw new Error(`the edits were refused: ${JSON.stringify(results)}`);
}

const browser = await startBrowser(executable);
let server, studio;
try {
  server = await startServer(pcgd, [recipe, "--seed", "1"]);
  studio = await startStudio(pcgd, ["--attach", server.grpc, "--author", "ann"]);
  const page = await openPage(browser, 1600, 900);
  const colour = page.waitForRequest(/colour\.png/);
  await page.goto(`${studio.url}/#eye=${Object.values(EYE).join(",")}`);
  await sculpt(studio.url, /worlds\/([^/]+)/.exec((await colour).url())[1]);
  await page.getByRole("button", { name: /^plate \d/ }).click();
  await page.locator("#volumes", { hasText: "plate" }).waitFor();
  await drawn(page);
  await page.getByRole("button", { name: "Paint" }).click();
  await page.mouse.move(1060, 570);
  await page.locator("#readout", { hasText: "height" }).waitFor();
  await page.screenshot({ path, quality: path.endsWith(".png") ? undefined : 88 });
} finally {
  await browser.close();
  await studio?.stop();
  await server?.stop();
}
