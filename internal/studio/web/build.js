// Bundles src into dist. With --check it only reports whether dist is up to date.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

process.chdir(import.meta.dirname);
const licence = readFileSync("node_modules/three/LICENSE", "utf8");
const { outputFiles } = await build({
  entryPoints: ["src/app.ts", "src/app.css", "src/index.html"],
  loader: { ".html": "copy" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  banner: { js: `/*! Built from ../src by "npm run build". It includes three.js:\n\n${licence}*/` },
  write: false,
});

if (process.argv.includes("--check")) {
  const names = outputFiles.map((file) => basename(file.path)).sort();
  const same = readdirSync("dist").sort().join() === names.join() && outputFiles.every((file) => readFileSync(file.path).equals(file.contents));
  if (!same) {
    console.error('dist is not what src builds; run "npm run build" in internal/studio/web');
    process.exit(1);
  }
} else {
  mkdirSync("dist", { recursive: true });
  for (const file of outputFiles) writeFileSync(file.path, file.contents);
}
