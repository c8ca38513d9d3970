// The page: chooses a stage, says what it is, and runs its frames.
import { init, loadScene, loadScene3 } from "carom";

import { Balls } from "./balls.js";
import { dismiss, element, find, report } from "./dom.js";
import { Dropped } from "./files/dropped.js";
import { type Arrival, arrivalsOf, arrivalsOfDrop } from "./files/unpack.js";
import { connect, takeHeld } from "./input.js";
import { Platformer } from "./platformer.js";
import { Range } from "./space/range.js";
import { Walk } from "./space/walk.js";
import { type Readings, type Stage, clamp, fetchExamples } from "./stage.js";
import { Swarm } from "./swarm.js";
import { Terrain } from "./terrain.js";
import { Workbench } from "./workbench.js";

const dropped = new Dropped(() => void show("#files"));

const STAGES: Record<string, () => Stage | Promise<Stage>> = {
  "#swarm": () => new Swarm(),
  "#shapes": async () => {
    const files = await fetchExamples("scenes/shapes.json", "scenes/ship.png", "scenes/rocks.png");
    return Workbench.of("Shapes: contacts and rays", loadScene("scenes/shapes.json", files), { x: 160, y: 84 });
  },
  "#balls": () => new Balls(),
  "#platformer": Platformer.load,
  "#terrain": () => new Terrain(),
  "#walk": Walk.load,
  "#range": async () => {
    const files = await fetchExamples("scenes/range.json", "scenes/dummy.obj");
    return new Range("Range: shots at 3D models", loadScene3("scenes/range.json", files));
  },
  "#files": () => dropped.open(),
};

const canvas = find<HTMLCanvasElement>("#stage"),
  pen = canvas.getContext("2d")!,
  links = document.querySelectorAll<HTMLAnchorElement>("nav a");
let stage: Stage | undefined,
  shown = "",
  requests = 0,
  lastFrame = 0;

function describe({ title, hint, legend, code, options = [] }: Stage): void {
  document.title = `${title} · Carom, collision detection for games`;
  find("#title").textContent = title;
  find("#hint").textContent = hint;
  find("#code").textContent = code;
  find("#options").replaceChildren(...options);
  find("#legend").replaceChildren(
    ...Object.entries(legend).map(([meaning, colour]) => {
      const swatch = element("i");
      swatch.style.background = colour;
      return element("li", {}, swatch, meaning);
    }),
  );
  find("#readings").replaceChildren();
  for (const link of links) link.ariaCurrent = link.hash === shown ? "page" : null;
}

/** If it fails, the stage that was there goes on. */
async function show(hash: string): Promise<void> {
  const request = ++requests;
  find("#open-menu").ariaExpanded = "false";
  try {
    await init();
  } catch (error) {
    // A browser remembers that a script failed to load, until the page is loaded again.
    return report(`Carom could not be loaded: ${(error as Error).message}`, () => location.reload());
  }
  try {
    const made = await STAGES[hash]();
    if (request !== requests) return made.close();
    stage?.close();
    [stage, shown] = [made, hash];
    dismiss();
    describe(made);
    connect(made);
    if (location.hash !== hash) history.pushState(null, "", hash);
  } catch (error) {
    if (request !== requests) return;
    report(error, hash === "#files" ? undefined : () => void show(hash));
  }
  find("#yours").hidden = (hash !== "#files" && shown !== "#files") || dropped.isEmpty;
  find('nav a[href="#files"]').hidden = dropped.isEmpty;
}

function showLinked(): void {
  const isKnown = Object.hasOwn(STAGES, location.hash) && (location.hash !== "#files" || !dropped.isEmpty);
  if (!isKnown) history.replaceState(null, "", "#swarm");
  void show(location.hash);
}

function showReadings(readings: Readings): void {
  const list = find("#readings"),
    texts = Object.entries(readings).flat();
  if (list.children.length !== texts.length) list.replaceChildren(...texts.map((_, i) => element(i % 2 ? "dd" : "dt")));
  texts.forEach((text, i) => {
    if (list.children[i].textContent !== text) list.children[i].textContent = text;
  });
}

function frame(now: number): void {
  requestAnimationFrame(frame);
  const seconds = clamp((now - lastFrame) / 1000, 0.001, 0.1),
    size = { width: canvas.clientWidth, height: canvas.clientHeight };
  lastFrame = now;
  if (!stage || !size.width || !size.height) return;
  const [width, height] = [size.width, size.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  try {
    showReadings(stage.frame(pen, size, seconds, takeHeld()));
  } catch (error) {
    stage.close();
    connect((stage = undefined));
    report(error, () => void show(shown));
  }
}

function take(arrivals: Promise<Arrival[]>): void {
  arrivals.then((files) => dropped.add(files)).catch(report);
}

document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  if (event.dataTransfer?.types.includes("Files")) take(arrivalsOfDrop(event.dataTransfer));
};
for (const picker of document.querySelectorAll<HTMLInputElement>("#picker input")) {
  picker.onchange = () => {
    const files = [...picker.files!];
    picker.value = "";
    if (files.length > 0) take(arrivalsOf(files.map((file) => [file.webkitRelativePath || file.name, file])));
  };
}

for (const link of links) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void show(link.hash);
  };
}
find("#open-menu").onclick = () => (find("#open-menu").ariaExpanded = `${find("#open-menu").ariaExpanded !== "true"}`);
find("#screen").onpointerdown = () => (find("#open-menu").ariaExpanded = "false");
find("#reset").onclick = () => (shown && (shown !== "#files" || !dropped.isEmpty) ? void show(shown) : showLinked());
dropped.onEmptied = () => void show("#swarm");
window.onerror = (message, _source, _line, _column, error) => report(error ?? message);
window.onhashchange = showLinked;
showLinked();
requestAnimationFrame(frame);
