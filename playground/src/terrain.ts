import { Circle, type Id, Mask, type Vec2, World, traceOutlines } from "carom";

import { paintLamp, trace } from "./marks.js";
import { ARROWS, COLOURS, type Pen, type Pinch, type Readings, type Size, type Stage } from "./stage.js";
import { Stopwatch, Ticker, arrowsOf, counted } from "./stage.js";
import { View } from "./view.js";

const WIDTH = 720,
  HEIGHT = 400,
  LIGHT = 420,
  GRIP = 22;
const BEDROCK = { min: { x: 0, y: HEIGHT - 2 }, max: { x: WIDTH, y: HEIGHT } };
/** Each boulder hangs from the roof by a stalk: its x, its y and its radius. */
const BOULDERS = [
  [150, 170, 30],
  [290, 130, 20],
  [450, 175, 36],
  [590, 140, 22],
];

function isRock(x: number, y: number): boolean {
  const wave = (...parts: number[][]): number =>
    parts.reduce((sum, [size, length]) => sum + size * Math.sin(x / length), 0);
  if (y < 44 + wave([14, 37], [8, 13], [3, 5]) || y > 325 + wave([22, 71], [10, 23], [3, 7])) return true;
  if (Math.abs(x - WIDTH / 2) > 335 + 9 * Math.sin(y / 17)) return true;
  const isInArch = Math.abs(Math.hypot((x - 330) / 1.3, y - 345) - 80) < 9 + wave([2, 6]);
  return (
    isInArch ||
    BOULDERS.some(([across, down, radius]) => {
      const lump = 1 + 0.1 * Math.sin(5 * Math.atan2(y - down, x - across) + across);
      return (
        Math.hypot(x - across, y - down) < radius * lump ||
        (y < down && Math.abs(x - across) < 3 + (down - y) ** 2 / 2000)
      );
    })
  );
}

/** In its own frame. It closes the mask. */
function outlineOf(mask: Mask): Path2D {
  const path = new Path2D();
  for (const polygon of traceOutlines(mask)) {
    for (const ring of [polygon.points, ...polygon.holes]) trace(path, ring).lineTo(ring[0], ring[1]);
    polygon.close();
  }
  mask.close();
  return path;
}

interface Piece {
  id: Id;
  position: Vec2;
  speed: number;
  outline: Path2D;
}

export class Terrain implements Stage {
  readonly title = "Terrain: digging, and a light";
  readonly hint =
    "Drag to dig, and cut a boulder down: whatever nothing holds falls. Drag the lamp, or move it with the arrows " +
    "and blast with space. Its light is one exact polygon.";
  readonly legend = {
    "rock, to the pixel": COLOURS.stone,
    "a piece that has come loose": COLOURS.hot,
    light: COLOURS.gold,
  };
  readonly code = `world.erasePixels(ground, new Circle(12), at);
for (const { cell } of world.findIslands(ground, { anchor })) {
  falling.push(world.add(world.takeIsland(ground, cell)));
}
const landing = world.sweepBody(piece, fall);
const light = world.visibilityPolygon(lamp, { radius });`;
  readonly controls = [...ARROWS, { name: "blast", label: "Blast", keys: ["Space"] }];
  readonly #world = new World();
  readonly #view = new View({ min: { x: 0, y: 0 }, max: BEDROCK.max }, 1);
  readonly #ticker = new Ticker();
  readonly #digging = new Stopwatch();
  readonly #lighting = new Stopwatch();
  readonly #ground: Id;
  readonly #falling = new Set<Piece>();
  #rock: { outline: Path2D; pixels: number } | undefined;
  #lamp = { x: 360, y: 190 };
  #holds: "lamp" | "spade" | undefined;
  #fallen = 0;

  constructor() {
    const data = new Uint8Array(4 * WIDTH * HEIGHT);
    for (let i = 0; i < WIDTH * HEIGHT; ++i) data[4 * i + 3] = isRock(i % WIDTH, Math.floor(i / WIDTH)) ? 255 : 0;
    const shape = new Mask({ data, width: WIDTH, height: HEIGHT });
    this.#ground = this.#world.add({ shape, position: { x: WIDTH / 2, y: HEIGHT / 2 }, isStatic: true });
    shape.close();
  }

  #dig(from: Vec2, to: Vec2, radius: number): void {
    const world = this.#world;
    this.#digging.time(() => {
      const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 3) || 1;
      for (let i = 1; i <= steps; ++i) {
        const at = { x: from.x + ((to.x - from.x) * i) / steps, y: from.y + ((to.y - from.y) * i) / steps };
        world.erasePixels(this.#ground, new Circle(radius), at);
      }
      for (const { cell } of world.findIslands(this.#ground, { anchor: BEDROCK })) {
        const part = world.takeIsland(this.#ground, cell);
        this.#falling.add({
          id: world.add(part),
          position: part.position,
          speed: 0,
          outline: outlineOf(part.shape as Mask),
        });
      }
    });
    this.#rock = undefined;
  }

  /** One that lands becomes part of the ground again. */
  #fall(piece: Piece): void {
    const world = this.#world,
      { id, position } = piece;
    // By whole pixels, so that its own stay in line with the ground's.
    const by = Math.ceil((piece.speed += 0.2)),
      hit = world.sweepBody(id, { x: 0, y: by }, { accept: (body) => body === this.#ground });
    world.setPosition(id, (piece.position = { x: position.x, y: position.y + Math.round(by * (hit?.fraction ?? 1)) }));
    if (!hit && position.y < 2 * HEIGHT) return;
    const shape = world.body(id).shape as Mask;
    world.drawPixels(this.#ground, shape, piece.position);
    shape.close();
    world.remove(id);
    this.#falling.delete(piece);
    this.#rock = undefined;
    ++this.#fallen;
  }

  #paintLight(pen: Pen, pixel: number): number {
    const { x, y } = this.#lamp,
      corners = this.#lighting.time(() => this.#world.visibilityPolygon(this.#lamp, { radius: LIGHT }));
    const lit = trace(new Path2D(), corners.length > 0 ? corners : [x, y]);
    for (const alpha of ["70", "ff"]) {
      const glow = (pen.fillStyle = pen.strokeStyle = pen.createRadialGradient(x, y, 0, x, y, LIGHT));
      glow.addColorStop(0, COLOURS.gold + alpha);
      glow.addColorStop(1, `${COLOURS.gold}00`);
      pen.lineWidth = 0.6 * pixel;
      if (alpha === "ff") pen.stroke(lit);
      else pen.fill(lit);
    }
    paintLamp(pen, this.#lamp, pixel);
    return corners.length / 2;
  }

  frame(pen: Pen, size: Size, seconds: number, held: ReadonlySet<string>): Readings {
    const way = arrowsOf(held);
    this.#lamp = { x: this.#lamp.x + way.x * 180 * seconds, y: this.#lamp.y + way.y * 180 * seconds };
    this.#ticker.run(seconds, () => this.#falling.forEach((piece) => this.#fall(piece)));
    if (!this.#rock) {
      const mask = this.#world.body(this.#ground).shape as Mask;
      this.#rock = { pixels: mask.solidCount, outline: outlineOf(mask) };
    }
    this.#view.apply(pen, size);
    const paint = (outline: Path2D, { x, y }: Vec2, colour: string): void => {
      pen.translate(x, y);
      pen.fillStyle = colour;
      pen.fill(outline, "evenodd");
      pen.translate(-x, -y);
    };
    paint(this.#rock.outline, { x: WIDTH / 2, y: HEIGHT / 2 }, `${COLOURS.stone}99`);
    for (const { outline, position } of this.#falling) paint(outline, position, COLOURS.hot);
    const corners = this.#paintLight(pen, 1 / this.#view.scale);
    return {
      Light: this.#lighting.reading,
      "Its corners": counted(corners),
      Dig: this.#digging.reading,
      "Solid pixels": counted(this.#rock.pixels),
      "Pieces fallen": counted(this.#fallen),
      Lamp: `${Math.round(this.#lamp.x)}, ${Math.round(this.#lamp.y)}`,
      Zoom: this.#view.reading,
    };
  }

  act(control: string): void {
    if (control === "blast") this.#dig(this.#lamp, this.#lamp, 36);
  }

  press(at: Vec2): void {
    const { x, y } = this.#view.toWorld(at);
    this.#holds = Math.hypot(x - this.#lamp.x, y - this.#lamp.y) * this.#view.scale < GRIP ? "lamp" : "spade";
  }

  point(at: Vec2, by: Vec2): void {
    const to = this.#view.toWorld(at);
    if (this.#holds === "lamp") this.#lamp = to;
    if (this.#holds === "spade") this.#dig(this.#view.toWorld({ x: at.x - by.x, y: at.y - by.y }), to, 12);
  }

  /** A tap digs only now, since it might have been the start of a pinch. */
  release(at: Vec2, isTap: boolean): void {
    if (isTap) this.point(at, { x: 0, y: 0 });
    this.#holds = undefined;
  }

  pinch(pinch: Pinch): void {
    this.#view.pinch(pinch);
  }

  close(): void {
    this.#world.close();
  }
}
