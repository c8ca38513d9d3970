// What several scenes draw alike.
import type { Vec2 } from "carom";

import { COLOURS, type Pen, type Size } from "./stage.js";

export function newPen({ width, height }: Size): Pen {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")!;
}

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

export function trace(path: Path2D, points: ArrayLike<number>): Path2D {
  path.moveTo(points[0], points[1]);
  for (let i = 2; i < points.length; i += 2) path.lineTo(points[i], points[i + 1]);
  return path;
}

/** An arrow from a contact's point along its normal, thick for its depth. `pixel` is the unit of its other sizes. */
export function paintContact(pen: Pen, point: Vec2, normal: Vec2, depth: number, pixel: number): void {
  const deep = depth / pixel;
  pen.save();
  pen.transform(normal.x * pixel, normal.y * pixel, -normal.y * pixel, normal.x * pixel, point.x, point.y);
  fillDisc(pen, { x: 0, y: 0 }, 3.5, COLOURS.ink);
  pen.fillRect(0, -2, deep, 4);
  pen.fillRect(deep, -0.75, 15, 1.5);
  pen.fill(trace(new Path2D(), [deep + 14, -5, deep + 24, 0, deep + 14, 5]));
  pen.restore();
}

export function paintLamp(pen: Pen, at: Vec2, pixel: number): void {
  fillDisc(pen, at, 15 * pixel, `${COLOURS.gold}44`);
  fillDisc(pen, at, 7 * pixel, COLOURS.gold);
}
