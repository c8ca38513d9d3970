// What the page asks of each scene.
import type { Vec2 } from "carom";

export type Pen = CanvasRenderingContext2D;
export interface Size {
  width: number;
  height: number;
}

/** Positions and sizes are in CSS pixels. */
export interface Stage {
  readonly hint: string;
  /** Moves time on and draws. Gives the figures to show beside it. */
  frame(pen: Pen, size: Size, seconds: number): Record<string, string>;
  press?(at: Vec2): void;
  /** `by` is zero unless the button is down. */
  point?(at: Vec2, by: Vec2): void;
  release?(at: Vec2): void;
  wheel?(at: Vec2, notches: number): void;
  /** Returns whether the key is one of its own. */
  key?(code: string, isDown: boolean): boolean;
  close(): void;
}

export const COLOURS = {
  cool: "#4cc9f0",
  hot: "#ff5d8f",
  gold: "#ffd166",
  green: "#5ee6a8",
  stone: "#6f7fa8",
  ink: "#e8edf7",
  night: "#0b0e18",
};

export const counted = (count: number): string => count.toLocaleString("en");
export const between = (low: number, high: number): number => low + Math.random() * (high - low);
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export function disc(pen: Pen | Path2D, { x, y }: Vec2, radius: number): void {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function fillDisc(pen: Pen, at: Vec2, radius: number, colour: string): void {
  pen.beginPath();
  disc(pen, at, radius);
  pen.fillStyle = colour;
  pen.fill();
}

/** The times of the last few runs of some work. */
export class Stopwatch {
  readonly history: number[] = [];

  time<T>(work: () => T): T {
    const start = performance.now(),
      result = work();
    if (this.history.push(performance.now() - start) > 120) this.history.shift();
    return result;
  }

  /** A mean, since browsers round each time. */
  get reading(): string {
    const recent = this.history.slice(-30);
    return `${(recent.reduce((sum, ms) => sum + ms, 0) / Math.max(recent.length, 1)).toFixed(2)} ms`;
  }
}

/** The project's example files, by their paths within that folder. */
export async function fetchExamples(...paths: string[]): Promise<Map<string, ArrayBuffer>> {
  return new Map(
    await Promise.all(
      paths.map(async (path) => {
        const response = await fetch(`examples/${path}`);
        if (!response.ok) throw new Error(`cannot fetch ${path}: status ${response.status}`);
        return [path, await response.arrayBuffer()] as const;
      }),
    ),
  );
}
