// Draws a 3D world by casting a ray for each pixel, and another toward the light.
import { type World3, indexOf } from "carom";

import type { Orbit } from "./orbit.js";
import type { Pen, Size } from "../stage.js";

export const LIGHT = [-0.42, 0.78, 0.46];

/** The colour, as "#rrggbb", of the triangles with a tag in the body at a slot. */
export type Tint = (slot: number, tag: number) => string;

const ROUGH_PIXELS = 24_000,
  RAYS_A_FRAME = 40_000;

export class RayPicture {
  readonly #rough = document.createElement("canvas");
  readonly #fine = document.createElement("canvas");
  /** The rows of the fine picture that are done; -1 if even the rough one is out of date. */
  #rowsDone = -1;

  constructor(
    private readonly world: World3,
    private readonly orbit: Orbit,
    private readonly tintOf: Tint,
  ) {}

  get isSharp(): boolean {
    return this.#rowsDone >= this.#fine.height;
  }

  forget(): void {
    this.#rowsDone = -1;
  }

  /** A rough picture at once, which later calls sharpen. */
  paint(pen: Pen, size: Size): void {
    const { width, height } = size,
      fine = this.#fine;
    if (this.#rowsDone < 0 || fine.width !== width || fine.height !== height) {
      const shrink = Math.sqrt(ROUGH_PIXELS / (width * height));
      Object.assign(this.#rough, { width: Math.ceil(width * shrink), height: Math.ceil(height * shrink) });
      Object.assign(fine, size);
      this.#shade(this.#rough, (this.#rowsDone = 0), this.#rough.height);
    } else if (!this.isSharp) {
      const rows = Math.min(Math.ceil(RAYS_A_FRAME / width), height - this.#rowsDone);
      this.#shade(fine, this.#rowsDone, rows);
      this.#rowsDone += rows;
    }
    pen.drawImage(this.isSharp ? fine : this.#rough, 0, 0, width, height);
  }

  #shade(canvas: HTMLCanvasElement, top: number, rows: number): void {
    const { width } = canvas,
      count = width * rows,
      rays = new Float32Array(6 * count),
      { eye, radius } = this.orbit,
      endOf = this.orbit.rayEnds(canvas);
    for (let i = 0; i < count; ++i) {
      const end = endOf({ x: (i % width) + 0.5, y: top + Math.floor(i / width) + 0.5 });
      rays.set([eye.x, eye.y, eye.z, end.x, end.y, end.z], 6 * i);
    }
    const hits = this.world.castRays(rays, { hitSensors: true });
    const [bodies, tags, normals, points] = (["body", "tag", "normal", "point"] as const).map((it) => hits.column(it));
    let lit = 0;
    for (let i = 0; i < count; ++i) {
      if (!bodies[i]) continue;
      for (let axis = 0; axis < 3; ++axis) {
        const start = (rays[6 * lit + axis] = points[3 * i + axis] + normals[3 * i + axis] * radius * 1e-3);
        rays[6 * lit + 3 + axis] = start + LIGHT[axis] * 2 * radius;
      }
      ++lit;
    }
    const shaded = this.world.castRaysAny(rays.subarray(0, 6 * lit)),
      image = new ImageData(width, rows);
    for (let i = 0, next = 0; i < count; ++i) {
      if (!bodies[i]) continue;
      const facing = LIGHT[0] * normals[3 * i] + LIGHT[1] * normals[3 * i + 1] + LIGHT[2] * normals[3 * i + 2];
      const light = 0.34 + 0.1 * normals[3 * i + 1] + (shaded[next++] ? 0 : 0.62 * Math.max(facing, 0));
      const tint = parseInt(this.tintOf(indexOf(bodies[i]), tags[i]).slice(1), 16);
      for (let channel = 0; channel < 4; ++channel)
        image.data[4 * i + channel] = channel < 3 ? ((tint >> (16 - 8 * channel)) & 255) * light : 255;
    }
    canvas.getContext("2d")!.putImageData(image, 0, top);
  }
}
