// Starts a studio, a server and a headless Chromium, for the tests and for the pictures.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** Software WebGL on a busy machine is slow. */
export const PATIENCE_MS = 180_000;

export async function startStudio(pcgd, args, { cwd, port = 0 } = {}) {
  const { http, stop } = await start(pcgd, ["studio", ...args, "--http", `127.0.0.1:${port}`], cwd);
  return { url: `http://${http}`, stop };
}

export function startServer(pcgd, args, { cwd } = {}) {
  return start(pcgd, ["serve", ...args, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"], cwd);
}

/** Resolves when the command has printed its address, and fails if it ends first. */
async function start(pcgd, args, cwd) {
  const child = spawn(pcgd, [...args, "--json"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const stop = () => (child.kill(), ended);
  const timer = setTimeout(stop, PATIENCE_MS);
  try {
    for await (const line of createInterface(child.stdout)) {
      const ready = JSON.parse(line);
      if (!ready.http) continue;
      setImmediate(() => child.stdout.resume());
      return { ...ready, stop };
    }
  } finally {
    clearTimeout(timer);
  }
  await stop();
  throw new Error(`pcgd ${args[0]} gave no address`);
}

export function startBrowser(executablePath, ...flags) {
  return chromium.launch({ executablePath, args: ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags] });
}

export async function openPage(browser, width, height, deviceScaleFactor = 1) {
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor });
  page.setDefaultTimeout(PATIENCE_MS);
  return page;
}

/** Waits until the full world is built, and drawn with all its tiles. */
export async function drawn(page) {
  await page.locator("body:has(#progress[hidden]):has(#view[aria-busy=false]) #quality", { hasText: "Full resolution" }).waitFor();
}

/** Runs some named steps in order, and fails if a page has complained. */
export async function runSteps(pages, steps) {
  const complaints = [];
  for (const page of pages) {
    page.on("console", (message) => message.type() === "error" && !message.text().includes("410") && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
  }
  try {
    for (const [name, step] of Object.entries(steps)) {
      console.log(`${process.uptime().toFixed(0)} s: ${name}`);
      await step();
    }
  } finally {
    if (complaints.length > 0) console.error("the console had:", complaints);
  }
  assert.deepEqual(complaints, []);
}
