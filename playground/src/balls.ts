import { BallSimulation, Box, Capsule, Circle, Polygon, type Vec2 } from "carom";

import { Sketch } from "./sketch.js";
import { type Pen, type Size, type Stage, Stopwatch, between, counted, disc } from "./stage.js";
import { View } from "./view.js";

const TABLE = { min: { x: 0, y: 0 }, max: { x: 1000, y: 700 } },
  MOST_BALLS = 4000;
/** From slow to fast. */
const HEAT = ["#4361ee", "#4895ef", "#4cc9f0", "#5ee6a8", "#ffd166", "#ff9f5a", "#ff5d8f"];

export class Balls implements Stage {
  readonly hint = "Hold the button to pour in more. Press G to switch gravity. Colour shows speed.";
  readonly #simulation = new BallSimulation({ bounds: TABLE });
  readonly #view = new View(TABLE);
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
    for (let i = 0; i < 1200; ++i) this.#pour({ x: between(0, 1000), y: between(0, 700) });
  }

  #pour(position: Vec2): void {
    const velocity = { x: between(-160, 160), y: between(-160, 160) };
    this.#simulation.add({ position, velocity, radius: 3 + 6 * Math.random() ** 3 });
  }

  frame(pen: Pen, size: Size, seconds: number): Record<string, string> {
    const simulation = this.#simulation;
    for (let i = 0; this.#spout && i < 3 && simulation.size < MOST_BALLS; ++i) {
      this.#pour({ x: this.#spout.x + between(-15, 15), y: this.#spout.y + between(-15, 15) });
    }
    this.#stopwatch.time(() => simulation.step(Math.min(seconds, 1 / 40)));

    const paths = HEAT.map(() => new Path2D());
    for (const { position, velocity, radius } of simulation.balls()) {
      disc(paths[Math.min((Math.hypot(velocity.x, velocity.y) / 40) | 0, HEAT.length - 1)], position, radius);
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
      "Bounces a step": counted(simulation.hits.length),
      Gravity: simulation.settings.gravity.y ? "on" : "off",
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

  key(code: string, isDown: boolean): boolean {
    if (code !== "KeyG") return false;
    const { settings } = this.#simulation;
    if (isDown) this.#simulation.settings = { ...settings, gravity: { x: 0, y: settings.gravity.y ? 0 : 120 } };
    return true;
  }

  close(): void {
    this.#simulation.close();
  }
}
