// node test/picture.js PCGD CHROMIUM RECIPE PLACE OUTPUT saves a screenshot of the studio.
import { drawn, openPage, startBrowser, startStudio } from "./session.js";

const [pcgd, executable, recipe, place, path] = process.argv.slice(2);
const browser = await startBrowser(executable);
let studio;
try {
  studio = await startStudio(pcgd, [recipe]);
  const page = await openPage(browser, 1600, 900);
  await page.goto(`${studio.url}/#${place}`);
  await drawn(page);
  await page.locator("#seeds button:last-child canvas").waitFor();
  await page.screenshot({ path, quality: 88 });
} finally {
  await browser.close();
  await studio?.stop();
}
