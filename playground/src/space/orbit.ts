import type { Bounds, Vec2, Vec3 } from "carom";

import { type Size, clamp } from "../stage.js";

export const plus = (a: Vec3, b: Vec3, times = 1): Vec3 => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
  z: a.z + b.z * times,
});
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;

/** A camera that circles a point among some bounds, with y up. At first it takes them all in. */
export class Orbit {
  /** Of the bounds. */
  readonly radius: number;
  centre: Vec3;
  distance: number;
  /** The share of that distance that is clear of walls. */
  clear = 1;
  yaw = 0.35;
  pitch = 0.33;

  constructor({ min, max }: Bounds<Vec3>) {
    const diagonal = plus(max, min, -1);
    this.centre = plus(min, diagonal, 0.5);
    this.radius = Math.sqrt(dot(diagonal, diagonal)) / 2 || 1;
    this.distance = 2.6 * this.radius;
  }

  get axes(): Record<"right" | "up" | "back", Vec3> {
    const right = { x: Math.cos(this.yaw), y: 0, z: -Math.sin(this.yaw) },
      [cos, sin] = [Math.cos(this.pitch), Math.sin(this.pitch)];
    return {
      right,
      up: { x: right.z * sin, y: cos, z: -right.x * sin },
      back: { x: -right.z * cos, y: sin, z: right.x * cos },
    };
  }

  get eye(): Vec3 {
    return plus(this.centre, this.axes.back, this.distance * this.clear);
  }

  /** Beyond all that there is. */
  get far(): number {
    return this.distance + 2 * this.radius;
  }

  /** By a drag on the screen. */
  turn(by: Vec2): void {
    this.yaw -= by.x / 150;
    this.pitch = clamp(this.pitch + by.y / 150, -1.5, 1.5);
  }

  zoom(scale: number): void {
    this.distance = clamp(this.distance / scale, 1e-4 * this.radius, 12 * this.radius);
  }

  get reading(): string {
    return `${Math.round((this.yaw * 180) / Math.PI)}°, ${+this.distance.toPrecision(3)} away`;
  }

  /** The pixels that a slope of 1 covers. */
  static focus({ width, height }: Size): number {
    return 1.25 * Math.min(width, height);
  }

  /** Gives where the ray from the eye through a point of the screen ends. */
  rayEnds(size: Size): (at: Vec2) => Vec3 {
    const { right, up, back } = this.axes,
      ahead = plus(this.eye, back, -this.far),
      step = this.far / Orbit.focus(size);
    return ({ x, y }) => plus(plus(ahead, right, (x - size.width / 2) * step), up, (size.height / 2 - y) * step);
  }

  /** Nothing for a point behind the eye. */
  project(point: Vec3, size: Size): Vec2 | undefined {
    const { right, up, back } = this.axes,
      offset = plus(point, this.eye, -1);
    const scale = -Orbit.focus(size) / dot(offset, back);
    if (!(scale > 0)) return undefined;
    return { x: size.width / 2 + dot(offset, right) * scale, y: size.height / 2 - dot(offset, up) * scale };
  }
}
