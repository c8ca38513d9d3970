import { type Vec2, World, indexOf } from "carom";

import { SIDE, drawSprites } from "./sprites.js";
import { COLOURS, type Pen, type Size, type Stage, Stopwatch, between, clamp, counted, disc } from "./stage.js";

const COUNT = 100_000,
  FIELD = { width: 19_200, height: 14_000 };
// As pixels of an ImageData.
const COOL_DOT = 0x70f0c94c,
  HOT_DOT = 0x808f5dff;

export class Swarm implements Stage {
  readonly hint =
    "Every dot is a 24 × 24 sprite, tested to the pixel in each frame. Move the lens, and scroll to zoom it.";
  readonly #world = new World();
  readonly #sprites = drawSprites([COLOURS.cool, COLOURS.hot]);
  readonly #positions = Float32Array.from({ length: 2 * COUNT }, (_, i) =>
    between(0, i % 2 ? FIELD.height : FIELD.width),
  );
  readonly #velocities = this.#positions.map(() => between(-70, 70));
  readonly #ids = this.#world.addMany(Array.from({ length: COUNT }, (_, i) => ({ shape: this.#sprites[i % 4].mask })));
  readonly #touching = new Uint8Array(COUNT);
  readonly #stopwatch = new Stopwatch();
  readonly #dots = document.createElement("canvas");
  #image = new ImageData(1, 1);
  #lens: Vec2 | undefined;
  #magnification = 1;

  frame(pen: Pen, size: Size, seconds: number): Record<string, string> {
    this.#advance(seconds);
    const pairs = this.#stopwatch.time(() => {
      this.#world.setPositions(this.#ids, this.#positions);
      this.#world.detect({ contacts: false, events: false });
      return this.#world.pairs;
    });
    this.#touching.fill(0);
    for (let i = 0; i < pairs.length; ++i) this.#touching[indexOf(pairs[i])] = 1;
    this.#paintDots(pen, size);
    this.#paintLens(pen, size);
    this.#paintTimes(pen, size);
    return { "Carom's frame": this.#stopwatch.reading, Sprites: counted(COUNT), Pairs: counted(pairs.length / 2) };
  }

  #advance(seconds: number): void {
    const positions = this.#positions,
      velocities = this.#velocities;
    for (let i = 0; i < positions.length; ++i) {
      const place = (positions[i] += velocities[i] * seconds),
        end = i & 1 ? FIELD.height : FIELD.width;
      if (place < 0 || place > end) velocities[i] = Math.abs(velocities[i]) * (place < 0 ? 1 : -1);
    }
  }

  #paintDots(pen: Pen, { width, height }: Size): void {
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData((this.#dots.width = width), (this.#dots.height = height));
    }
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0),
      positions = this.#positions;
    const across = (width - 1) / FIELD.width,
      down = (height - 1) / FIELD.height;
    for (let i = 0; i < COUNT; ++i) {
      pixels[((positions[2 * i + 1] * down) | 0) * width + ((positions[2 * i] * across) | 0)] = this.#touching[i]
        ? HOT_DOT
        : COOL_DOT;
    }
    this.#dots.getContext("2d")!.putImageData(this.#image, 0, 0);
    pen.drawImage(this.#dots, 0, 0);
  }

  #paintLens(pen: Pen, { width, height }: Size): void {
    const at = this.#lens ?? { x: width / 2, y: height / 2 },
      radius = 0.33 * Math.min(width, height);
    const x = (at.x / width) * FIELD.width,
      y = (at.y / height) * FIELD.height,
      reach = radius / this.#magnification + SIDE;
    const glass = new Path2D();
    disc(glass, at, radius);
    pen.save();
    pen.fillStyle = COLOURS.night;
    pen.fill(glass);
    pen.clip(glass);
    pen.translate(at.x, at.y);
    pen.scale(this.#magnification, this.#magnification);
    pen.imageSmoothingEnabled = this.#magnification < 1;
    for (let i = 0; i < COUNT; ++i) {
      const right = this.#positions[2 * i] - x,
        below = this.#positions[2 * i + 1] - y;
      if (Math.abs(right) > reach || Math.abs(below) > reach) continue;
      pen.drawImage(this.#sprites[i % 4].pictures[this.#touching[i]], right - SIDE / 2, below - SIDE / 2);
    }
    pen.restore();
    pen.lineWidth = 3;
    pen.strokeStyle = COLOURS.ink;
    pen.stroke(glass);
  }

  #paintTimes(pen: Pen, { width }: Size): void {
    const { history } = this.#stopwatch,
      left = width - 280,
      budget = 1000 / 60;
    pen.beginPath();
    pen.roundRect(left, 16, 264, 96, 11);
    pen.fillStyle = "#10141ff2";
    pen.fill();
    pen.fillStyle = COLOURS.cool;
    history.forEach((ms, i) => pen.fillRect(left + 12 + 2 * i, 102, 1.4, -Math.min(ms / budget, 1) * 58));
    pen.fillStyle = COLOURS.stone;
    pen.fillRect(left + 12, 44, 240, 1);
    pen.fillStyle = COLOURS.ink;
    pen.font = "12px system-ui, sans-serif";
    pen.fillText("Carom's share of a 60 Hz frame", left + 12, 36);
  }

  point(at: Vec2): void {
    this.#lens = at;
  }

  wheel(_at: Vec2, notches: number): void {
    this.#magnification = clamp(this.#magnification * 0.85 ** notches, 0.4, 8);
  }

  close(): void {
    this.#world.close();
  }
}
