// What is being built, and what is on screen.
import { duration, find, make } from "../dom";
import type { State, World } from "../state";

export function showActivity({ name, path, building, error, world, attached }: State): void {
  document.title = `${name || path} · pcgd studio`;
  Object.assign(find("name"), { textContent: name || path, title: path });
  Object.assign(find<HTMLProgressElement>("progress"), { hidden: !building, value: building?.progress ?? 0 });
  let text = world && !attached ? `Built in ${duration(world.ms)}` : "";
  if (error) text = world ? "Showing the last good world" : "No world yet";
  if (building) text = `Building ${building.phase === "quick" ? "a quick preview" : "full resolution"}${building.stage && `: ${building.stage}`}`;
  find("activity").textContent = text;
}

export function showSummary(world: World): void {
  const preview = world.preview > 1;
  const size = `${world.grid.samples.join(" × ")} at ${world.grid.spacing_mm / 1000} m`;
  Object.assign(find("quality"), {
    className: preview ? "preview" : "",
    textContent: `${preview ? `Quick preview 1/${world.preview}` : "Full resolution"} · ${size}`,
    title: world.note,
  });
  find("note").textContent = preview ? `These are the preview's digests. ${world.note}` : "";
  const { initial, resolved, retries } = world.seed;
  find("retries").textContent = retries ? `Seed ${initial} was rejected. Retry ${retries} passed, as ${resolved}.` : "";
  find("digests").replaceChildren(
    ...Object.entries(world.digests).flatMap(([layer, digest]) => [make("dt", {}, layer), make("dd", { id: `digest-${layer}`, title: digest }, digest)]),
  );
}
