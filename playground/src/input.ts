// Turns the mouse, fingers, keys and the buttons on the screen into what a stage takes.
import type { Vec2 } from "carom";

import { element, find } from "./dom.js";
import { ARROWS, type Control, type Stage, clamp } from "./stage.js";

const STILL = { x: 0, y: 0 },
  MOST_FOR_A_TAP = 6;
const PAGE_KEYS: Record<string, string | undefined> = {
  r: "#reset",
  "+": "#zoom-in",
  "=": "#zoom-in",
  "-": "#zoom-out",
};

const canvas = find<HTMLCanvasElement>("#stage");
/** The control that each key or finger is holding. */
const holders = new Map<string | number, string>();
/** A press may be over before the next frame. */
const pressed = new Set<string>();
const fingers = new Map<number, Vec2>();
let stage: Stage | undefined,
  travel = 0;

/** The controls that are down, or have been since the last call. */
export function takeHeld(): Set<string> {
  const held = new Set([...holders.values(), ...pressed]);
  pressed.clear();
  return held;
}

function hold(holder: string | number, { name }: Control): void {
  holders.set(holder, name);
  pressed.add(name);
  stage?.act?.(name);
}

function buttonOf(control: Control): HTMLElement {
  const isArrow = ARROWS.includes(control),
    key = isArrow ? "" : element("kbd", {}, control.keys[0].replace("Key", ""));
  const button = element("button", { name: control.name, title: control.name }, control.label!, key);
  if (isArrow) button.style.gridArea = control.name;
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    button.classList.add("held");
    hold(event.pointerId, control);
  };
  button.onpointerup = button.onpointercancel = (event) => {
    button.classList.remove("held");
    holders.delete(event.pointerId);
  };
  // By the keyboard.
  button.onclick = (event) => {
    if (event.detail > 0 || (event as PointerEvent).pointerType) return;
    hold("click", control);
    holders.delete("click");
  };
  button.oncontextmenu = (event) => event.preventDefault();
  return button;
}

export function connect(next: Stage | undefined): void {
  stage = next;
  holders.clear();
  pressed.clear();
  fingers.clear();
  const shown = next?.controls.filter(({ label }) => label) ?? [];
  find("#pad").replaceChildren(...shown.filter((it) => ARROWS.includes(it)).map(buttonOf));
  find("#actions").replaceChildren(...shown.filter((it) => !ARROWS.includes(it)).map(buttonOf));
}

const placeOf = (event: MouseEvent): Vec2 => ({ x: event.offsetX, y: event.offsetY });
const less = (a: Vec2, b: Vec2): Vec2 => ({ x: a.x - b.x, y: a.y - b.y });

/** One finger has gone from `from` to `to`, and the other is at `other`. */
function pinch(from: Vec2, to: Vec2, other: Vec2): void {
  const [was, is] = [less(from, other), less(to, other)];
  stage?.pinch({
    at: { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 },
    by: { x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 },
    scale: Math.max(Math.hypot(is.x, is.y), 1) / Math.max(Math.hypot(was.x, was.y), 1),
    turn: Math.atan2(was.x * is.y - was.y * is.x, was.x * is.x + was.y * is.y),
  });
}

canvas.onpointerdown = (event) => {
  if (event.button !== 0 || fingers.size === 2) return;
  canvas.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, placeOf(event));
  travel = fingers.size > 1 ? Infinity : 0;
  if (fingers.size === 1) stage?.press?.(placeOf(event));
};
canvas.onpointermove = (event) => {
  const at = placeOf(event),
    from = fingers.get(event.pointerId);
  if (!from) return fingers.size === 0 ? stage?.point?.(at, STILL) : undefined;
  fingers.set(event.pointerId, at);
  const other = [...fingers.values()].find((finger) => finger !== at);
  if (other) return pinch(from, at, other);
  // The finger that is left of a pinch does nothing.
  travel += Math.hypot(at.x - from.x, at.y - from.y);
  if (travel < Infinity) stage?.point?.(at, less(at, from));
};
canvas.onpointerup = canvas.onpointercancel = (event) => {
  if (!fingers.delete(event.pointerId) || fingers.size > 0) return;
  stage?.release?.(placeOf(event), event.type === "pointerup" && travel < MOST_FOR_A_TAP);
};
canvas.onpointerleave = () => stage?.leave?.();

const zoom = (at: Vec2, notches: number): void => stage?.pinch({ at, by: STILL, scale: 0.85 ** notches, turn: 0 });
const middle = (): Vec2 => ({ x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 });
canvas.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const notches = clamp(event.deltaY / (event.deltaMode ? 3 : 100), -2, 2);
    if (event.ctrlKey || !stage?.wheel?.(placeOf(event), notches)) zoom(placeOf(event), notches);
  },
  { passive: false },
);
find("#zoom-in").onclick = () => zoom(middle(), -2);
find("#zoom-out").onclick = () => zoom(middle(), 2);

// Keys reach the stage wherever the focus is, but for those that the focused element needs.
window.onkeydown = (event) => {
  const needs = event.code === "Space" ? "select, input, button, summary" : "select, [type=number]";
  if (event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).matches?.(needs)) return;
  const control = stage?.controls.find(({ keys }) => keys.includes(event.code)),
    button = PAGE_KEYS[event.key.toLowerCase()];
  if (!control && !button) return;
  event.preventDefault();
  if (!control) find(button!).click();
  else if (!event.repeat || control.repeats) hold(event.code, control);
  else holders.set(event.code, control.name);
};
window.onkeyup = (event) => holders.delete(event.code);
window.onblur = () => holders.clear();

// What was clicked or filled in gives the focus up, so that it does not keep those keys.
const blur = (): void => (document.activeElement as HTMLElement | null)?.blur();
document.onclick = (event) => {
  if (event.detail > 0 && !document.activeElement?.matches("select, [type=number]")) blur();
};
document.onchange = (event) => {
  if (event.target === document.activeElement && (event.target as Element).matches("select, [type=file]")) blur();
};
document.onkeyup = (event) => {
  if (event.key === "Enter" && (event.target as Element).matches("[type=number]")) blur();
};
