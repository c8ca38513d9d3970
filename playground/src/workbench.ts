// Any 2D world, with bodies to drag and turn, and a lamp that casts rays.
import {
  type Body,
  type Bounds,
  type Id,
  type Rotation,
  type Scene,
  TileMap,
  type Vec2,
  World,
  boundsOf,
  indexOf,
} from "carom";

import { fillDisc, paintLamp } from "./marks.js";
import { Sketch } from "./sketch.js";
import { ARROW_KEYS, COLOURS, type Pen, type Pinch, type Readings, type Size, type Stage } from "./stage.js";
import { Stopwatch, TURNS, arrowsOf, counted } from "./stage.js";
import { View, middleOf } from "./view.js";

const RAYS = 1440,
  GRIP = 18,
  NOTCH = Math.PI / 12;

function boundsOfBody(world: World, id: Id): Bounds {
  const { shape, position, angle } = world.body(id);
  return boundsOf(shape, { ...position, angle });
}

function boundsOfAll(world: World): Bounds {
  if (world.size === 0) throw new Error("It has no bodies to show.");
  return Array.from(world.ids, (id) => boundsOfBody(world, id)).reduce(({ min, max }, other) => ({
    min: { x: Math.min(min.x, other.min.x), y: Math.min(min.y, other.min.y) },
    max: { x: Math.max(max.x, other.max.x), y: Math.max(max.y, other.max.y) },
  }));
}

const radiansOf = ({ cos, sin }: Rotation): number => Math.atan2(sin, cos);
const shown = ({ x, y }: Vec2): string => `${+x.toFixed(1)}, ${+y.toFixed(1)}`;

export class Workbench implements Stage {
  readonly hint =
    "Drag a shape or the lamp. Turn a shape with Q and E, the wheel or two fingers, and move it with the arrows. " +
    "Elsewhere, drag to pan, and scroll or pinch to zoom.";
  readonly legend = {
    free: COLOURS.cool,
    touching: COLOURS.hot,
    "static, until you move it": COLOURS.stone,
    sensor: COLOURS.green,
    "the push that parts two": COLOURS.ink,
    rays: COLOURS.gold,
  };
  readonly code = `world.setPosition(held, pointer);
world.detect({ sensorContacts: true });
for (const { point, normal, depth } of world.contacts) {
  drawArrow(point, normal, depth);
}
const hits = world.castRays(rays); // x, y, x, y for each`;
  readonly controls = [...ARROW_KEYS, ...TURNS, { name: "next", label: "Next shape", keys: ["KeyN"] }];
  options: HTMLElement[] = [];
  readonly #view: View;
  readonly #detecting = new Stopwatch();
  readonly #casting = new Stopwatch();
  #lamp: Vec2;
  #pointer: Vec2 | undefined;
  #held: Id | "lamp" | undefined;
  #chosen: Id | undefined;
  #sketch: Sketch | undefined;

  static of(title: string, scene: Scene<Required<Body>, World>, lamp?: Vec2): Workbench {
    const world = new World();
    scene.addTo(world);
    scene.close();
    return new Workbench(title, world, scene.names, lamp);
  }

  /** `names` go by the bodies' slots. */
  constructor(
    readonly title: string,
    private readonly world: World,
    private readonly names: string[],
    lamp?: Vec2,
  ) {
    this.#view = new View(boundsOfAll(world));
    const { min, max } = this.#view.bounds;
    this.#lamp = lamp ?? { x: this.#view.centre.x, y: min.y - 0.03 * (max.y - min.y) };
  }

  frame(pen: Pen, size: Size, seconds: number, held: ReadonlySet<string>): Readings {
    const way = arrowsOf(held);
    if (this.#chosen) this.#move(this.#chosen, { x: way.x * 240 * seconds, y: way.y * 240 * seconds });
    if (!this.#sketch) {
      this.#detecting.time(() => this.world.detect({ sensorContacts: true }));
      this.#sketch = new Sketch(this.world);
    }
    this.#view.apply(pen, size);
    const pixel = 1 / this.#view.scale;
    this.#shine(pen, 0.75 * Math.max(size.width, size.height) * pixel, pixel);
    this.#sketch.paint(pen, pixel);
    this.#sketch.paintContacts(pen, pixel);
    return {
      Detect: this.#detecting.reading,
      [`${counted(RAYS)} rays`]: this.#casting.reading,
      Bodies: counted(this.world.size),
      Contacts: counted(this.world.contacts.length),
      ...(this.#chosen ? this.#markChosen(pen, this.#chosen, pixel) : { Chosen: "nothing" }),
      Pointer: this.#pointer ? shown(this.#view.toWorld(this.#pointer)) : "–",
      Zoom: this.#view.reading,
    };
  }

  #nameOf(id: Id): string {
    return this.names[indexOf(id)] || `body ${indexOf(id)}`;
  }

  #markChosen(pen: Pen, id: Id, pixel: number): Readings {
    const { min, max } = boundsOfBody(this.world, id),
      gap = 5 * pixel;
    pen.setLineDash([gap, gap]);
    pen.lineWidth = pixel;
    pen.strokeStyle = `${COLOURS.ink}88`;
    pen.strokeRect(min.x - gap, min.y - gap, max.x - min.x + 2 * gap, max.y - min.y + 2 * gap);
    const degrees = Math.round((radiansOf(this.world.body(id).angle as Rotation) * 180) / Math.PI),
      others = this.world.contactsOf(id).map(({ b }) => this.#nameOf(b));
    return {
      Chosen: this.#nameOf(id),
      At: `${shown(this.#centreOf(id))}, ${degrees}°`,
      Touches: others.slice(0, 3).join(", ") + (others.length > 3 ? "…" : "") || "nothing",
    };
  }

  #shine(pen: Pen, reach: number, pixel: number): void {
    const { x, y } = this.#lamp,
      rays = new Float32Array(4 * RAYS),
      lit = new Path2D(),
      spokes = new Path2D();
    for (let i = 0, turn = 0; i < RAYS; turn = (2 * Math.PI * ++i) / RAYS) {
      rays.set([x, y, x + reach * Math.cos(turn), y + reach * Math.sin(turn)], 4 * i);
    }
    [...this.#casting.time(() => this.world.castRays(rays))].forEach((hit, i) => {
      const end = hit?.point ?? { x: rays[4 * i + 2], y: rays[4 * i + 3] };
      lit.lineTo(end.x, end.y);
      if (!hit || i % 24 > 0) return;
      spokes.moveTo(x, y);
      spokes.lineTo(end.x, end.y);
      fillDisc(pen, end, 2.5 * pixel, COLOURS.gold);
    });
    const glow = pen.createRadialGradient(x, y, 0, x, y, reach);
    glow.addColorStop(0, `${COLOURS.gold}55`);
    glow.addColorStop(0.3, `${COLOURS.gold}1c`);
    glow.addColorStop(1, `${COLOURS.gold}00`);
    pen.fillStyle = pen.strokeStyle = glow;
    pen.lineWidth = pixel;
    pen.fill(lit);
    pen.stroke(spokes);
    paintLamp(pen, this.#lamp, pixel);
  }

  /** Maps stay put, so that dragging over one moves the view. */
  #canMove(id: Id): boolean {
    return !(this.world.body(id).shape instanceof TileMap);
  }

  /** Of those near a point: one that moves before scenery, and then the nearest, and then the smallest. */
  #bodyAt(at: Vec2): Id | undefined {
    const near = this.world.findNearest(this.#view.toWorld(at), { count: 8, maxDistance: 10 / this.#view.scale });
    const ranked = near.map(({ body, distance }) => {
      const { isStatic, sensor } = this.world.body(body),
        { min, max } = boundsOfBody(this.world, body);
      return { body, distance, isScenery: +(isStatic || sensor), area: (max.x - min.x) * (max.y - min.y) };
    });
    ranked.sort((a, b) => a.isScenery - b.isScenery || a.distance - b.distance || a.area - b.area);
    return ranked.find(({ body }) => this.#canMove(body))?.body;
  }

  /** The middle of its shape, which may lie far from its origin. */
  #centreOf(id: Id): Vec2 {
    const { shape, position, angle } = this.world.body(id),
      { cos, sin } = angle as Rotation,
      { x, y } = middleOf(boundsOf(shape, { x: 0, y: 0 }));
    return { x: position.x + cos * x - sin * y, y: position.y + sin * x + cos * y };
  }

  #shift(id: Id, by: Vec2): void {
    const { x, y } = this.world.body(id).position;
    this.world.setPosition(id, { x: x + by.x, y: y + by.y });
    // Two static bodies are never a pair.
    this.world.setStatic(id, false);
    this.#sketch = undefined;
  }

  #move(id: Id, { x, y }: Vec2): void {
    if (x || y) this.#shift(id, { x: x / this.#view.scale, y: y / this.#view.scale });
  }

  #turn(id: Id, radians: number): void {
    const before = this.#centreOf((this.#chosen = id));
    this.world.setAngle(id, radiansOf(this.world.body(id).angle as Rotation) + radians);
    const after = this.#centreOf(id);
    this.#shift(id, { x: before.x - after.x, y: before.y - after.y });
  }

  /** The body that is held, or else the one under the pointer. */
  get #aimedAt(): Id | undefined {
    return typeof this.#held === "number" ? this.#held : this.#pointer && this.#bodyAt(this.#pointer);
  }

  act(control: string): void {
    if (control === "next") {
      const ids = [...this.world.ids],
        start = ids.indexOf(this.#chosen ?? 0) + 1;
      this.#chosen = [...ids.slice(start), ...ids].find((id) => this.#canMove(id));
      this.#pointer = undefined;
    }
    const id = this.#aimedAt ?? this.#chosen;
    if (id && control.startsWith("turn")) this.#turn(id, control === "turn left" ? -NOTCH : NOTCH);
  }

  press(at: Vec2): void {
    const { x, y } = this.#view.toWorld((this.#pointer = at));
    this.#held = Math.hypot(x - this.#lamp.x, y - this.#lamp.y) * this.#view.scale < GRIP ? "lamp" : this.#bodyAt(at);
    if (typeof this.#held === "number") this.#chosen = this.#held;
  }

  point(at: Vec2, by: Vec2): void {
    this.#pointer = at;
    if (this.#held === "lamp") this.#lamp = this.#view.toWorld(at);
    else if (this.#held) this.#move(this.#held, by);
    else this.#view.pan(by);
  }

  release(): void {
    this.#held = undefined;
  }

  leave(): void {
    this.#pointer = undefined;
  }

  pinch(pinch: Pinch): void {
    if (typeof this.#held !== "number") return this.#view.pinch(pinch);
    this.#turn(this.#held, pinch.turn);
    this.#move(this.#held, pinch.by);
  }

  wheel(at: Vec2, notches: number): boolean {
    this.#pointer = at;
    const id = this.#aimedAt;
    if (id) this.#turn(id, notches * NOTCH);
    return id !== undefined;
  }

  close(): void {
    this.world.close();
  }
}
