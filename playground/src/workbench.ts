// Any 2D world, with bodies to drag and turn, and a lamp that casts rays.
import { type Bounds, type Id, TileMap, type Vec2, type World, boundsOf } from "carom";

import { Sketch } from "./sketch.js";
import { COLOURS, type Pen, type Size, type Stage, Stopwatch, counted, fillDisc } from "./stage.js";
import { View } from "./view.js";

const RAYS = 1440,
  GRIP = 14;

function boundsOfAll(world: World): Bounds {
  const all = Array.from(world.ids, (id) => {
    const { shape, position, angle } = world.body(id);
    return boundsOf(shape, { ...position, angle });
  });
  if (all.length === 0) throw new Error("it has no bodies to show");
  return all.reduce(({ min, max }, other) => ({
    min: { x: Math.min(min.x, other.min.x), y: Math.min(min.y, other.min.y) },
    max: { x: Math.max(max.x, other.max.x), y: Math.max(max.y, other.max.y) },
  }));
}

export class Workbench implements Stage {
  readonly hint =
    "Drag a shape or the lamp. Scroll over a shape, or press Q and E, to turn it. Elsewhere, drag and " +
    "scroll move the view.";
  readonly #view: View;
  readonly #detecting = new Stopwatch();
  readonly #casting = new Stopwatch();
  #lamp: Vec2;
  #pointer: Vec2 = { x: 0, y: 0 };
  #held: Id | "lamp" | undefined;
  #sketch: Sketch | undefined;

  constructor(
    private readonly world: World,
    private readonly facts: Record<string, string> = {},
    lamp?: Vec2,
  ) {
    this.#view = new View(boundsOfAll(world));
    const { min, max } = this.#view.bounds;
    this.#lamp = lamp ?? { x: this.#view.centre.x, y: min.y - 0.04 * (max.y - min.y) };
  }

  frame(pen: Pen, size: Size): Record<string, string> {
    if (!this.#sketch) {
      this.#detecting.time(() => this.world.detect({ sensorContacts: true }));
      this.#sketch = new Sketch(this.world);
    }
    this.#view.apply(pen, size);
    const pixel = 1 / this.#view.scale,
      contacts = this.world.contacts;
    const hits = this.#shine(pen, 0.75 * Math.max(size.width, size.height) * pixel, pixel);
    this.#sketch.paint(pen, pixel);
    this.#sketch.paintContacts(pen, pixel);
    const deepest = contacts.column("depth") as Float32Array;
    return {
      [`${counted(RAYS)} rays`]: this.#casting.reading,
      "Rays that hit": counted(hits),
      Detect: this.#detecting.reading,
      Bodies: counted(this.world.size),
      Contacts: counted(contacts.length),
      Deepest: deepest.reduce((a, b) => Math.max(a, b), 0).toFixed(2),
      ...this.facts,
    };
  }

  #shine(pen: Pen, reach: number, pixel: number): number {
    const { x, y } = this.#lamp,
      rays = new Float32Array(4 * RAYS),
      lit = new Path2D(),
      spokes = new Path2D();
    for (let i = 0, turn = 0; i < RAYS; turn = (2 * Math.PI * ++i) / RAYS) {
      rays.set([x, y, x + reach * Math.cos(turn), y + reach * Math.sin(turn)], 4 * i);
    }
    const hits = [...this.#casting.time(() => this.world.castRays(rays))];
    hits.forEach((hit, i) => {
      const end = hit?.point ?? { x: rays[4 * i + 2], y: rays[4 * i + 3] };
      lit.lineTo(end.x, end.y);
      if (!hit || i % 24 > 0) return;
      spokes.moveTo(x, y);
      spokes.lineTo(end.x, end.y);
      fillDisc(pen, end, 2.5 * pixel, COLOURS.gold);
    });
    const glow = pen.createRadialGradient(x, y, 0, x, y, reach);
    [
      [0, "55"],
      [0.3, "1c"],
      [1, "00"],
    ].forEach(([stop, alpha]) => glow.addColorStop(+stop, COLOURS.gold + alpha));
    pen.fillStyle = pen.strokeStyle = glow;
    pen.lineWidth = pixel;
    pen.fill(lit);
    pen.stroke(spokes);
    fillDisc(pen, this.#lamp, GRIP * pixel, `${COLOURS.gold}44`);
    fillDisc(pen, this.#lamp, 7 * pixel, COLOURS.gold);
    return hits.filter(Boolean).length;
  }

  /** Maps stay put, so that dragging over one moves the view. */
  #bodyAt(at: Vec2): Id | undefined {
    const near = this.world.findNearest(this.#view.toWorld(at), { count: 4, maxDistance: 6 / this.#view.scale });
    return near.find(({ body }) => !(this.world.body(body).shape instanceof TileMap))?.body;
  }

  #turn(id: Id, radians: number): void {
    const { cos, sin } = this.world.body(id).angle as { cos: number; sin: number };
    this.world.setAngle(id, Math.atan2(sin, cos) + radians);
    this.#sketch = undefined;
  }

  press(at: Vec2): void {
    const { x, y } = this.#view.toWorld(at);
    this.#held = Math.hypot(x - this.#lamp.x, y - this.#lamp.y) * this.#view.scale < GRIP ? "lamp" : this.#bodyAt(at);
  }

  point(at: Vec2, by: Vec2): void {
    this.#pointer = at;
    if (this.#held === "lamp") this.#lamp = this.#view.toWorld(at);
    if (this.#held === undefined) this.#view.pan(by);
    if (typeof this.#held !== "number") return;
    const { x, y } = this.world.body(this.#held).position,
      { scale } = this.#view;
    this.world.setPosition(this.#held, { x: x + by.x / scale, y: y + by.y / scale });
    this.#sketch = undefined;
  }

  release(): void {
    this.#held = undefined;
  }

  wheel(at: Vec2, notches: number): void {
    const id = typeof this.#held === "number" ? this.#held : this.#bodyAt(at);
    if (id) this.#turn(id, notches * 0.15);
    else this.#view.zoomAbout(at, notches);
  }

  key(code: string, isDown: boolean): boolean {
    const way = { KeyQ: -1, KeyE: 1 }[code],
      id = way && isDown && this.#bodyAt(this.#pointer);
    if (id) this.#turn(id, way * 0.15);
    return way !== undefined;
  }

  close(): void {
    this.world.close();
  }
}
