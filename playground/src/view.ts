import type { Bounds, Vec2 } from "carom";

import { type Pen, type Pinch, type Size, clamp } from "./stage.js";

export const middleOf = ({ min, max }: Bounds): Vec2 => ({ x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 });

/** Shows part of a 2D world. At first, all of `bounds`. */
export class View {
  centre: Vec2;
  /** CSS pixels in a unit of the world. */
  scale = 1;
  zoom = 1;
  #size: Size = { width: 1, height: 1 };

  constructor(
    readonly bounds: Bounds,
    readonly share = 0.9,
  ) {
    this.centre = middleOf(bounds);
  }

  get seen(): Bounds {
    return { min: this.toWorld({ x: 0, y: 0 }), max: this.toWorld({ x: this.#size.width, y: this.#size.height }) };
  }

  #fit(size: Size): void {
    const { min, max } = this.bounds,
      fit = Math.min(size.width / (max.x - min.x), size.height / (max.y - min.y));
    this.#size = size;
    this.scale = (Number.isFinite(fit) ? fit : 1) * this.share * this.zoom;
  }

  /** Makes the pen draw in the world's units. */
  apply(pen: Pen, size: Size): void {
    this.#fit(size);
    pen.translate(size.width / 2, size.height / 2);
    pen.scale(this.scale, this.scale);
    pen.translate(-this.centre.x, -this.centre.y);
  }

  /** Comes as near to `target` as it can without showing what lies beyond a level. */
  follow(target: Vec2, level: Bounds, size: Size): void {
    this.#fit(size);
    const along = (axis: "x" | "y", side: number): number => {
      const half = Math.min(side / this.scale, level.max[axis] - level.min[axis]) / 2;
      return clamp(target[axis], level.min[axis] + half, level.max[axis] - half);
    };
    this.centre = { x: along("x", size.width), y: along("y", size.height) };
  }

  toWorld({ x, y }: Vec2): Vec2 {
    const { width, height } = this.#size;
    return { x: this.centre.x + (x - width / 2) / this.scale, y: this.centre.y + (y - height / 2) / this.scale };
  }

  pan(by: Vec2): void {
    this.centre = { x: this.centre.x - by.x / this.scale, y: this.centre.y - by.y / this.scale };
  }

  pinch({ at, by, scale }: Pinch): void {
    this.pan(by);
    const fixed = this.toWorld(at),
      zoom = clamp(this.zoom * scale, 0.02, 500),
      shrink = this.zoom / zoom;
    this.centre = { x: fixed.x + (this.centre.x - fixed.x) * shrink, y: fixed.y + (this.centre.y - fixed.y) * shrink };
    this.scale /= shrink;
    this.zoom = zoom;
  }

  get reading(): string {
    return `${Math.round(100 * this.zoom)}%`;
  }
}
