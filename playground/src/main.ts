// The page: chooses a stage, runs its frames, and passes it the input.
import { type Vec2, World, init, loadScene, loadScene3 } from "carom";

import { Balls } from "./balls.js";
import { stageOf } from "./dropped.js";
import { Platformer } from "./platformer.js";
import { Range } from "./range.js";
import { type Stage, clamp, fetchExamples } from "./stage.js";
import { Swarm } from "./swarm.js";
import { Workbench } from "./workbench.js";

const STAGES = new Map<string, () => Stage | Promise<Stage>>(
  Object.entries({
    "#swarm": () => new Swarm(),
    "#shapes": async () => {
      const world = new World(),
        files = await fetchExamples("scenes/shapes.json", "scenes/ship.png", "scenes/rocks.png");
      loadScene("scenes/shapes.json", files).addTo(world);
      return new Workbench(world, {}, { x: 160, y: 84 });
    },
    "#balls": () => new Balls(),
    "#platformer": Platformer.load,
    "#range": async () =>
      new Range(loadScene3("scenes/range.json", await fetchExamples("scenes/range.json", "scenes/dummy.obj"))),
  }),
);

const find = <T extends HTMLElement>(selector: string): T => document.querySelector<T>(selector)!;
const canvas = find<HTMLCanvasElement>("#stage"),
  pen = canvas.getContext("2d")!,
  picker = find<HTMLInputElement>("#files");
const heldKeys = new Set<string>();
let stage: Stage | undefined,
  requests = 0,
  lastFrame = 0,
  lastReadings = 0,
  grip: Vec2 | undefined;

function report(error: unknown): void {
  find("#error span").textContent = error instanceof Error ? error.message : String(error);
  find("#error").hidden = false;
}

/** If it fails, the stage that was there goes on. */
async function show(make: () => Stage | Promise<Stage>, hash: string): Promise<void> {
  const request = ++requests;
  try {
    await init();
    const made = await make();
    if (request !== requests) return made.close();
    stage?.close();
    stage = made;
  } catch (error) {
    return report(error);
  }
  lastReadings = 0;
  find("#error").hidden = true;
  find("#hint").textContent = stage.hint;
  for (const link of document.querySelectorAll("a")) link.ariaCurrent = link.hash === hash ? "page" : null;
  history.replaceState(null, "", hash);
  canvas.focus();
}

function showLinked(): void {
  const hash = STAGES.has(location.hash) ? location.hash : "#swarm";
  void show(STAGES.get(hash)!, hash);
}

function showFiles(files: File[]): void {
  if (files.length > 0) void show(() => stageOf(files), "#files");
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
  const readings = stage.frame(pen, size, seconds);
  if (now - lastReadings < 120) return;
  lastReadings = now;
  find("#readings").replaceChildren(
    ...Object.entries(readings).flatMap((texts) =>
      texts.map((textContent, i) => Object.assign(document.createElement(i ? "dd" : "dt"), { textContent })),
    ),
  );
}

const placeOf = (event: MouseEvent): Vec2 => ({ x: event.offsetX, y: event.offsetY });

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  stage?.press?.(placeOf(event));
  grip = placeOf(event);
};
canvas.onpointermove = (event) => {
  const at = placeOf(event),
    from = grip ?? at;
  grip &&= at;
  stage?.point?.(at, { x: at.x - from.x, y: at.y - from.y });
};
canvas.onpointerup = canvas.onpointercancel = (event) => {
  if (grip) stage?.release?.(placeOf(event));
  grip = undefined;
};
canvas.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    stage?.wheel?.(placeOf(event), clamp(event.deltaY / (event.deltaMode ? 3 : 100), -2, 2));
  },
  { passive: false },
);

canvas.onkeydown = canvas.onkeyup = (event) => {
  const isDown = event.type === "keydown";
  if (isDown && (event.ctrlKey || event.metaKey || event.altKey)) return;
  heldKeys[isDown ? "add" : "delete"](event.code);
  if (stage?.key?.(event.code, isDown)) event.preventDefault();
};
canvas.onblur = () => heldKeys.forEach((code) => stage?.key?.(code, false));

document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  showFiles([...(event.dataTransfer?.files ?? [])]);
};
picker.onchange = () => {
  showFiles([...(picker.files ?? [])]);
  picker.value = "";
};

find("#error button").onclick = () => (find("#error").hidden = true);
window.onerror = (message, _source, _line, _column, error) => report(error ?? message);
window.onhashchange = showLinked;
showLinked();
requestAnimationFrame(frame);
