import type { Bounds, Vec2, Vec3 } from "carom";

import { type Size, clamp } from "./stage.js";

export const plus = (a: Vec3, b: Vec3, times = 1): Vec3 => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
  z: a.z + b.z * times,
});
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;

/** A camera that circles some bounds, with y up. */
export class Orbit {
  readonly centre: Vec3;
  readonly radius: number;
  eye!: Vec3;
  #axes!: Record<"right" | "up" | "back", Vec3>;
  #yaw = 0.35;
  #pitch = 0.33;
  #distance = 2.6;

  constructor({ min, max }: Bounds<Vec3>) {
    const diagonal = plus(max, min, -1);
    this.centre = plus(min, diagonal, 0.5);
    this.radius = Math.sqrt(dot(diagonal, diagonal)) / 2 || 1;
    this.move({ x: 0, y: 0 }, 0);
  }

  move(by: Vec2, notches: number): void {
    const yaw = (this.#yaw -= by.x / 150),
      pitch = (this.#pitch = clamp(this.#pitch + by.y / 150, -1.5, 1.5));
    this.#distance = clamp(this.#distance * 1.12 ** notches, 0.05, 12);
    const right = { x: Math.cos(yaw), y: 0, z: -Math.sin(yaw) },
      [cos, sin] = [Math.cos(pitch), Math.sin(pitch)];
    const back = { x: -right.z * cos, y: sin, z: right.x * cos },
      up = { x: right.z * sin, y: cos, z: -right.x * sin };
    this.#axes = { right, up, back };
    this.eye = plus(this.centre, back, this.#distance * this.radius);
  }

  static #focus({ width, height }: Size): number {
    return 1.25 * Math.min(width, height);
  }

  /** Where the ray from the eye through a point of the screen ends, beyond all that there is. */
  rayEnd({ x, y }: Vec2, size: Size): Vec3 {
    const { right, up, back } = this.#axes,
      far = (this.#distance + 1) * this.radius,
      step = far / Orbit.#focus(size);
    return plus(plus(plus(this.eye, back, -far), right, (x - size.width / 2) * step), up, (size.height / 2 - y) * step);
  }

  /** Nothing for a point behind the eye. */
  project(point: Vec3, size: Size): Vec2 | undefined {
    const { right, up, back } = this.#axes,
      offset = plus(point, this.eye, -1);
    const scale = -Orbit.#focus(size) / dot(offset, back);
    if (!(scale > 0)) return undefined;
    return { x: size.width / 2 + dot(offset, right) * scale, y: size.height / 2 - dot(offset, up) * scale };
  }
}
