import type { Bounds, Vec2 } from "carom";

import { type Pen, type Size, clamp } from "./stage.js";

/** Shows part of a 2D world. At first, all of `bounds`. */
export class View {
  centre: Vec2;
  /** CSS pixels in a unit of the world. */
  scale = 1;
  zoom = 1;
  #size: Size = { width: 1, height: 1 };

  constructor(
    readonly bounds: Bounds,
    readonly share = 0.86,
  ) {
    this.centre = { x: (bounds.min.x + bounds.max.x) / 2, y: (bounds.min.y + bounds.max.y) / 2 };
  }

  /** Makes the pen draw in the world's units. */
  apply(pen: Pen, size: Size): void {
    const { min, max } = this.bounds,
      fit = Math.min(size.width / (max.x - min.x), size.height / (max.y - min.y));
    this.#size = size;
    this.scale = (Number.isFinite(fit) ? fit : 1) * this.share * this.zoom;
    pen.translate(size.width / 2, size.height / 2);
    pen.scale(this.scale, this.scale);
    pen.translate(-this.centre.x, -this.centre.y);
  }

  toWorld({ x, y }: Vec2): Vec2 {
    const { width, height } = this.#size;
    return { x: this.centre.x + (x - width / 2) / this.scale, y: this.centre.y + (y - height / 2) / this.scale };
  }

  pan(by: Vec2): void {
    this.centre = { x: this.centre.x - by.x / this.scale, y: this.centre.y - by.y / this.scale };
  }

  zoomAbout(at: Vec2, notches: number): void {
    const fixed = this.toWorld(at),
      zoom = clamp(this.zoom * 0.85 ** notches, 0.2, 500),
      shrink = this.zoom / zoom;
    this.centre = { x: fixed.x + (this.centre.x - fixed.x) * shrink, y: fixed.y + (this.centre.y - fixed.y) * shrink };
    this.scale /= shrink;
    this.zoom = zoom;
  }
}
