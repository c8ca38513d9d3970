import { BallSimulation, Box, Capsule, Circle, Polygon, type Vec2 } from "carom";

import { disc } from "./marks.js";
import { Sketch } from "./sketch.js";
import { COLOURS, type Pen, type Pinch, type Readings, type Size, type Stage } from "./stage.js";
import { Stopwatch, between, counted } from "./stage.js";
import { View } from "./view.js";

const TABLE = { min: { x: 0, y: 0 }, max: { x: 1000, y: 700 } },
  MOST_BALLS = 4000,
  GRAVITY = 500,
  RESTITUTION = 0.6;
/** From slow to fast. */
const HEAT = ["#4361ee", "#4895ef", "#4cc9f0", "#5ee6a8", "#ffd166", "#ff9f5a", "#ff5d8f"];

export class Balls implements Stage {
  readonly title = "Balls: no speed tunnels";
  readonly hint =
    "Each bounce is taken at its own time, so no ball passes through anything, and a pile comes to rest. " +
    "Press and hold to pour in more.";
  readonly legend = { slow: HEAT[0], fast: HEAT[HEAT.length - 1], scenery: COLOURS.stone };
  readonly code = `const table = new BallSimulation({ bounds, gravity });
table.scenery.add({ shape: new Polygon(star), position });
table.add({ position, velocity, radius, restitution: ${RESTITUTION} });

// Each frame:
table.step(seconds);
for (const ball of table.balls()) draw(ball);`;
  readonly controls = [
    { name: "pour", label: "Pour", keys: ["KeyP"] },
    { name: "shake", label: "Shake", keys: ["Space"] },
    { name: "gravity", label: "Gravity", keys: ["KeyG"] },
  ];
  readonly #simulation = new BallSimulation({ bounds: TABLE, gravity: { x: 0, y: GRAVITY } });
  readonly #view = new View(TABLE, 0.95);
  readonly #stopwatch = new Stopwatch();
  readonly #scenery: Sketch;
  #spout: Vec2 | undefined;

  constructor() {
    const star = Array.from({ length: 10 }, (_, i) =>
      [Math.sin, (turn: number) => -Math.cos(turn)].map((part) => (i % 2 ? 48 : 110) * part((i * Math.PI) / 5)),
    ).flat();
    this.#simulation.scenery.addMany(
      [
        { shape: new Polygon(star), position: { x: 500, y: 360 } },
        { shape: new Circle(62), position: { x: 200, y: 190 } },
        { shape: new Box(110, 110), position: { x: 800, y: 190 }, angle: 0.6 },
        ...[-1, 1].map((side) => ({
          shape: new Capsule({ x: -90, y: 0 }, { x: 90, y: 0 }, 13),
          position: { x: 500 + 290 * side, y: 520 },
          angle: -0.4 * side,
        })),
      ].map((body) => ({ ...body, isStatic: true })),
    );
    this.#scenery = new Sketch(this.#simulation.scenery);
    for (let i = 0; i < 800; ++i) this.#pour({ x: between(0, 1000), y: between(0, 120) });
  }

  #pour(position: Vec2): void {
    const velocity = { x: between(-160, 160), y: between(-160, 160) };
    this.#simulation.add({ position, velocity, radius: 4 + 6 * Math.random() ** 3, restitution: RESTITUTION });
  }

  frame(pen: Pen, size: Size, seconds: number, held: ReadonlySet<string>): Readings {
    const simulation = this.#simulation,
      spout = held.has("pour") ? { x: 500, y: 40 } : this.#spout;
    for (let i = 0; spout && i < 3 && simulation.size < MOST_BALLS; ++i) {
      this.#pour({ x: spout.x + between(-15, 15), y: spout.y + between(-15, 15) });
    }
    this.#stopwatch.time(() => simulation.step(Math.min(seconds, 1 / 40)));

    const paths = HEAT.map(() => new Path2D());
    let moving = 0;
    for (const { position, velocity, radius } of simulation.balls()) {
      const speed = Math.hypot(velocity.x, velocity.y);
      moving += +(speed > 10);
      disc(paths[Math.min((speed / 60) | 0, HEAT.length - 1)], position, radius);
    }
    this.#view.apply(pen, size);
    pen.fillStyle = "#0b0e18";
    pen.strokeStyle = "#39445f";
    pen.fillRect(0, 0, TABLE.max.x, TABLE.max.y);
    pen.strokeRect(0, 0, TABLE.max.x, TABLE.max.y);
    this.#scenery.paint(pen, 1 / this.#view.scale);
    paths.forEach((path, heat) => {
      pen.fillStyle = HEAT[heat];
      pen.fill(path);
    });
    return {
      Step: this.#stopwatch.reading,
      Balls: counted(simulation.size),
      Moving: counted(moving),
      "Bounces a step": counted(simulation.hits.length),
      Gravity: simulation.settings.gravity.y ? "on" : "off",
      Zoom: this.#view.reading,
    };
  }

  press(at: Vec2): void {
    this.#spout = this.#view.toWorld(at);
  }

  point(at: Vec2): void {
    if (this.#spout) this.press(at);
  }

  release(): void {
    this.#spout = undefined;
  }

  pinch(pinch: Pinch): void {
    this.#spout = undefined;
    this.#view.pinch(pinch);
  }

  act(control: string): void {
    const simulation = this.#simulation,
      { settings, ids } = simulation;
    if (control === "gravity")
      simulation.settings = { ...settings, gravity: { x: 0, y: GRAVITY - settings.gravity.y } };
    if (control !== "shake") return;
    [...simulation.balls(ids)].forEach((ball, i) =>
      simulation.set(ids[i], { ...ball, velocity: { x: between(-300, 300), y: between(-900, -400) } }),
    );
  }

  close(): void {
    this.#simulation.close();
  }
}
