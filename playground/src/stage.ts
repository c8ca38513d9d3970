// What the page asks of each scene.
import type { Vec2 } from "carom";

export type Pen = CanvasRenderingContext2D;
export type Readings = Record<string, string>;
export interface Size {
  width: number;
  height: number;
}

/** Something to do, by a key or by a button on the screen. */
export interface Control {
  name: string;
  /** As in KeyboardEvent.code. The button shows the first. */
  keys: string[];
  /** With none, it has no button. */
  label?: string;
  /** Whether a key that is held down does it again and again. */
  repeats?: boolean;
}

/** What two fingers have done since the last time. The wheel and the zoom buttons only scale. */
export interface Pinch {
  at: Vec2;
  by: Vec2;
  scale: number;
  turn: number;
}

/** Positions and sizes are in CSS pixels. */
export interface Stage {
  readonly title: string;
  readonly hint: string;
  /** The colour of each thing. */
  readonly legend: Record<string, string>;
  /** The few lines that do its work. */
  readonly code: string;
  readonly controls: Control[];
  /** Fields for the panel of a visitor's files. */
  readonly options?: HTMLElement[];
  /** Moves time on and draws. `held` has the controls that are down. Gives the figures to show beside it. */
  frame(pen: Pen, size: Size, seconds: number, held: ReadonlySet<string>): Readings;
  act?(control: string): void;
  press?(at: Vec2): void;
  /** `by` is zero unless the button is down. */
  point?(at: Vec2, by: Vec2): void;
  release?(at: Vec2, isTap: boolean): void;
  /** The pointer is no longer over it. */
  leave?(): void;
  pinch(pinch: Pinch): void;
  /** Returns whether it has a use of its own for the wheel there. Otherwise that zooms. */
  wheel?(at: Vec2, notches: number): boolean;
  close(): void;
}

/** Their buttons form a pad. */
export const ARROWS: Control[] = [
  { name: "left", label: "←", keys: ["ArrowLeft", "KeyA"] },
  { name: "right", label: "→", keys: ["ArrowRight", "KeyD"] },
  { name: "up", label: "↑", keys: ["ArrowUp", "KeyW"] },
  { name: "down", label: "↓", keys: ["ArrowDown", "KeyS"] },
];
export const ARROW_KEYS: Control[] = ARROWS.map(({ name, keys }) => ({ name, keys }));
export const JUMP: Control = { name: "jump", label: "Jump", keys: ["Space"] };
export const TURNS: Control[] = [
  { name: "turn left", label: "Turn ↺", keys: ["KeyQ"], repeats: true },
  { name: "turn right", label: "Turn ↻", keys: ["KeyE"], repeats: true },
];

/** Where the arrows point, with y down: a unit vector, or zero. */
export function arrowsOf(held: ReadonlySet<string>): Vec2 {
  const x = +held.has("right") - +held.has("left"),
    y = +held.has("down") - +held.has("up");
  return x && y ? { x: x * Math.SQRT1_2, y: y * Math.SQRT1_2 } : { x, y };
}

export const COLOURS = {
  cool: "#4cc9f0",
  hot: "#ff5d8f",
  gold: "#ffd166",
  amber: "#ff9f5a",
  green: "#5ee6a8",
  blue: "#4895ef",
  violet: "#a78bfa",
  stone: "#6f7fa8",
  ink: "#e8edf7",
  night: "#0b0e18",
};

export const counted = (count: number): string => count.toLocaleString("en");
export const between = (low: number, high: number): number => low + Math.random() * (high - low);
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Runs a game's steps at 60 a second, whatever the screen's rate. */
export class Ticker {
  #owed = 0;

  run(seconds: number, tick: () => void): void {
    // The allowance keeps a screen of 60 Hz from giving two steps in one frame and none in the next.
    for (this.#owed += 60 * seconds; this.#owed > 0.9; --this.#owed) tick();
  }
}

/** The times of the last few runs of some work. */
export class Stopwatch {
  readonly history: number[] = [];
  /** A mean, since browsers round each time. It changes seldom enough to be read. */
  reading = "–";
  #runs = 0;

  time<T>(work: () => T): T {
    const start = performance.now(),
      result = work();
    if (this.history.push(performance.now() - start) > 120) this.history.shift();
    if (++this.#runs < 15 || this.#runs % 15 === 0) {
      const recent = this.history.slice(-30);
      this.reading = `${(recent.reduce((sum, ms) => sum + ms) / recent.length).toFixed(2)} ms`;
    }
    return result;
  }
}

/** The project's example files, by their paths within that folder. */
export async function fetchExamples(...paths: string[]): Promise<Map<string, ArrayBuffer>> {
  return new Map(
    await Promise.all(
      paths.map(async (path) => {
        const response = await fetch(`examples/${path}`).catch(() => undefined);
        if (!response?.ok) throw new Error(`Cannot fetch ${path}: ${response?.status ?? "there is no connection"}.`);
        return [path, await response.arrayBuffer()] as const;
      }),
    ),
  );
}
