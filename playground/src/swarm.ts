import { type Contact, type Table, type Vec2, World, indexOf } from "carom";

import { disc, newPen, paintContact } from "./marks.js";
import { LARGEST, type Sprite, drawSprites } from "./sprites.js";
import { ARROW_KEYS, COLOURS, type Pen, type Pinch, type Readings, type Size, type Stage } from "./stage.js";
import { Stopwatch, arrowsOf, between, clamp, counted } from "./stage.js";

const COUNTS = [3_000, 10_000, 25_000, 50_000, 100_000],
  ROOM_FOR_EACH = 3600;
// As pixels of an ImageData.
const COOL_DOT = 0xc0f0c94c,
  HOT_DOT = 0xe08f5dff;

export class Swarm implements Stage {
  readonly title = "Swarm: pixel-perfect sprites";
  readonly hint =
    "Every dot is one of 48 sprites. Each frame is a plain detect: pairs to the pixel, the push that parts each, and events. " +
    "Move the lens with the pointer or the arrows, and scroll or pinch to zoom it.";
  readonly legend = {
    free: COLOURS.cool,
    "touching, and outlined": COLOURS.hot,
    "the push that parts two": COLOURS.ink,
  };
  readonly code = `const ids = world.addMany(
  images.map((image) => ({ shape: new Mask(image) })));
// Each frame:
world.setPositions(ids, positions); // a Float32Array
world.detect();
for (const { a, b, normal, depth } of world.contacts) {
  part(a, b, normal, depth);
}`;
  readonly controls = [
    ...ARROW_KEYS,
    { name: "more", label: "More", keys: ["KeyM"] },
    { name: "fewer", label: "Fewer", keys: ["KeyF"] },
  ];
  readonly #sprites = drawSprites();
  readonly #dots = newPen({ width: 1, height: 1 });
  #world = new World();
  #stopwatch = new Stopwatch();
  #image = new ImageData(1, 1);
  #field: Size = { width: 1, height: 1 };
  #ids: Float64Array = new Float64Array();
  #positions = new Float32Array();
  #velocities = new Float32Array();
  #touching = new Uint8Array();
  #lens: Vec2 | undefined;
  #magnification = 1;

  constructor() {
    this.#fill(25_000);
  }

  #fill(count: number): void {
    const side = Math.sqrt(count * ROOM_FOR_EACH),
      { width, height } = (this.#field = { width: 1.25 * side, height: 0.8 * side });
    this.#world.close();
    this.#world = new World();
    this.#positions = new Float32Array(2 * count).map((_, i) => between(0, i % 2 ? height : width));
    this.#velocities = this.#positions.map(() => between(-40, 40));
    this.#ids = this.#world.addMany(Array.from({ length: count }, (_, i) => ({ shape: this.#spriteOf(i).mask })));
    this.#touching = new Uint8Array(count);
    this.#stopwatch = new Stopwatch();
  }

  #spriteOf(index: number): Sprite {
    return this.#sprites[index % this.#sprites.length];
  }

  frame(pen: Pen, size: Size, seconds: number, held: ReadonlySet<string>): Readings {
    const way = arrowsOf(held),
      { x, y } = this.#lens ?? { x: size.width / 2, y: size.height / 2 };
    this.#lens = {
      x: clamp(x + way.x * 300 * seconds, 0, size.width),
      y: clamp(y + way.y * 300 * seconds, 0, size.height),
    };
    this.#advance(seconds);
    const { pairs, contacts, beginEvents } = this.#stopwatch.time(() => {
      this.#world.setPositions(this.#ids, this.#positions);
      this.#world.detect();
      return { pairs: this.#world.pairs, contacts: this.#world.contacts, beginEvents: this.#world.beginEvents };
    });
    this.#touching.fill(0);
    for (let i = 0; i < pairs.length; ++i) this.#touching[indexOf(pairs[i])] = 1;
    this.#paintDots(pen, size);
    this.#paintLens(pen, size, this.#lens, contacts);
    this.#paintTimes(pen, size);
    this.#part(contacts);
    return {
      "Carom's frame": this.#stopwatch.reading,
      Sprites: counted(this.#ids.length),
      Contacts: counted(contacts.length),
      "Just begun": counted(beginEvents.length),
      Lens: `${Math.round(this.#lens.x)}, ${Math.round(this.#lens.y)}`,
      Zoom: `${Math.round(100 * this.#magnification)}%`,
    };
  }

  #advance(seconds: number): void {
    const positions = this.#positions,
      velocities = this.#velocities,
      { width, height } = this.#field;
    for (let i = 0; i < positions.length; ++i) {
      const place = (positions[i] += velocities[i] * seconds);
      if (place < 0 || place > (i & 1 ? height : width)) velocities[i] = Math.abs(velocities[i]) * (place < 0 ? 1 : -1);
    }
  }

  /** In a new world, a body's slot is its place among those added. */
  #part(contacts: Table<Contact>): void {
    const [a, b, normals, depths] = (["a", "b", "normal", "depth"] as const).map((name) => contacts.column(name));
    for (let i = 0; i < normals.length; ++i) {
      const push = (normals[i] * depths[i >> 1]) / 2;
      this.#positions[2 * indexOf(a[i >> 1]) + (i & 1)] -= push;
      this.#positions[2 * indexOf(b[i >> 1]) + (i & 1)] += push;
    }
  }

  #paintDots(pen: Pen, { width, height }: Size): void {
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData((this.#dots.canvas.width = width), (this.#dots.canvas.height = height));
    }
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0),
      positions = this.#positions;
    const across = (width - 1) / this.#field.width,
      down = (height - 1) / this.#field.height;
    this.#touching.forEach((touches, i) => {
      const pixel = ((positions[2 * i + 1] * down) | 0) * width + ((positions[2 * i] * across) | 0);
      pixels[pixel] = touches ? HOT_DOT : COOL_DOT;
    });
    this.#dots.putImageData(this.#image, 0, 0);
    pen.drawImage(this.#dots.canvas, 0, 0);
  }

  #paintLens(pen: Pen, { width, height }: Size, at: Vec2, contacts: Table<Contact>): void {
    const radius = 0.42 * Math.min(width, height),
      reach = radius / this.#magnification + LARGEST;
    const x = (at.x / width) * this.#field.width,
      y = (at.y / height) * this.#field.height;
    const isSeen = (places: ArrayLike<number>, i: number): boolean =>
      Math.abs(places[2 * i] - x) < reach && Math.abs(places[2 * i + 1] - y) < reach;
    const glass = new Path2D();
    disc(glass, at, radius);
    pen.save();
    pen.fillStyle = COLOURS.night;
    pen.fill(glass);
    pen.clip(glass);
    pen.translate(at.x, at.y);
    pen.scale(this.#magnification, this.#magnification);
    pen.translate(-x, -y);
    pen.imageSmoothingEnabled = this.#magnification < 1;
    for (let i = 0; i < this.#ids.length; ++i) {
      if (!isSeen(this.#positions, i)) continue;
      const picture = this.#spriteOf(i).pictures[this.#touching[i]];
      pen.drawImage(
        picture,
        this.#positions[2 * i] - picture.width / 2,
        this.#positions[2 * i + 1] - picture.width / 2,
      );
    }
    const points = contacts.column("point");
    for (let i = 0; i < contacts.length; ++i) {
      if (!isSeen(points, i)) continue;
      const { point, normal, depth } = contacts.at(i)!;
      paintContact(pen, point, normal, depth, Math.min(0.4, 1 / this.#magnification));
    }
    pen.restore();
    pen.lineWidth = 3;
    pen.strokeStyle = COLOURS.ink;
    pen.stroke(glass);
  }

  #paintTimes(pen: Pen, { width }: Size): void {
    const left = width - 210,
      budget = 1000 / 60;
    pen.beginPath();
    pen.roundRect(left, 10, 200, 70, 9);
    pen.fillStyle = "#10141ff2";
    pen.fill();
    pen.fillStyle = COLOURS.cool;
    this.#stopwatch.history.forEach((ms, i) =>
      pen.fillRect(left + 10 + 1.5 * i, 72, 1, -Math.min(ms / budget, 1) * 38),
    );
    pen.fillStyle = COLOURS.stone;
    pen.fillRect(left + 10, 34, 180, 1);
    pen.fillStyle = COLOURS.ink;
    pen.font = "11px system-ui, sans-serif";
    pen.fillText("Carom's share of a 60 Hz frame", left + 10, 27);
  }

  act(control: string): void {
    const step = { more: 1, fewer: -1 }[control],
      count = step && COUNTS[COUNTS.indexOf(this.#ids.length) + step];
    if (count) this.#fill(count);
  }

  press(at: Vec2): void {
    this.#lens = at;
  }

  point(at: Vec2): void {
    this.#lens = at;
  }

  pinch({ scale }: Pinch): void {
    this.#magnification = clamp(this.#magnification * scale, 0.4, 8);
  }

  close(): void {
    this.#world.close();
    for (const { mask } of this.#sprites) mask.close();
  }
}
