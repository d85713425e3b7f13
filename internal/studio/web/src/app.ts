// The studio's page: joins the server's state to the panels and the 3D view.
import { listen, messageOf, Source, superseded } from "./api";
import { changes, find } from "./dom";
import { showProblems } from "./panels/problems";
import { Graph } from "./panels/graph";
import { Legend } from "./panels/legend";
import { showAttachment, showNews } from "./panels/match";
import { Readout } from "./panels/readout";
import { Seeds } from "./panels/seeds";
import { showActivity, showSummary } from "./panels/status";
import { Variables } from "./panels/variables";
import { Settings } from "./settings";
import { Sculptor } from "./sculpt/sculptor";
import type { Pick, State, World } from "./state";
import { Viewer } from "./view/viewer";

const COLOUR_PIXELS = 2049;

let state: State | undefined;
let sculptor: Sculptor | undefined;
let picked: Pick | null = null;
let loading = new AbortController();
let subjectChanged = changes();

const settings = new Settings(showSettings, complain);
const variables = new Variables(settings);
const seeds = new Seeds(settings);
const graph = new Graph(pick);
const legend = new Legend(pick);
const readout = new Readout();
const viewer = Viewer.start((point) => readout.point(point), complain);

function complain(error: unknown): void {
  if (superseded(error) || !find("lost").hidden) return;
  Object.assign(find("trouble"), { hidden: false, textContent: messageOf(error) });
}

function showSettings(): void {
  if (!state) return;
  variables.show(state.variables);
  seeds.show(state);
  find("command").textContent = settings.command(state);
}

function pick(choice: Pick | null): void {
  picked = choice;
  showWorld();
}

/** Finds the picked output in a newer world, which may no longer have it. */
function pickIn(world: World): Pick | null {
  const stage = world.stages.find((s) => s.id === picked?.stage.id);
  const output = stage?.outputs.find((o) => o.name === picked?.output.name);
  return picked && stage && output ? { stage, output, changed: picked.changed && output.changes } : null;
}

function showWorld(): void {
  const world = state?.world;
  if (!world) return;
  const shown = pickIn(world);
  graph.show(world, shown);
  if (!subjectChanged([world.id, shown])) return;
  loading.abort();
  loading = new AbortController();
  legend.show(shown);
  find("trouble").hidden = true;
  find("view").ariaBusy = "true";
  load(new Source(world, shown, loading.signal, Boolean(state?.attached))).catch(complain);
}

async function load(source: Source): Promise<void> {
  const picture = source.picture(COLOUR_PIXELS).then(({ image, legend: text }) => {
    source.signal.throwIfAborted();
    legend.fill(image, text);
    return image;
  });
  await Promise.all([picture, viewer?.show(source, picture)]);
  if (!viewer) find("view").ariaBusy = "false";
  // Only now, so that a preview is never on screen under the label of a full world.
  showSummary(source.world);
  readout.show(source);
  sculptor?.show(source);
}

find("copy").onclick = () => void navigator.clipboard.writeText(find("command").textContent).catch(complain);

listen(
  (next) => {
    state = next;
    find("lost").hidden = true;
    // Another run on this port may be of the other kind.
    if (sculptor && !state.attached) location.reload();
    if (state.attached) sculptor ??= new Sculptor(viewer);
    settings.adopt(state);
    showActivity(state);
    showAttachment(state);
    showProblems(state);
    if (!state.attached) showSettings();
    showWorld();
  },
  (news) => {
    showNews(news);
    viewer?.change(news);
    sculptor?.hear(news);
    readout.refresh();
  },
  () => {
    find("lost").hidden = false;
    find("trouble").hidden = true;
    if (sculptor) showNews(null);
    // Another run of the server may use the same ids.
    subjectChanged = changes();
    seeds.forget();
  },
);
