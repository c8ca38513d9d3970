import { Box, Circle, type DrawStyle, type Id, type LoadedMap, type Overlap, type Vec2, World, loadMap } from "carom";

import { Runner } from "./runner.js";
import { Sketch } from "./sketch.js";
import { ARROWS, COLOURS, JUMP, type Pen, type Pinch, type Readings, type Size, type Stage } from "./stage.js";
import { Ticker, clamp, fetchExamples } from "./stage.js";
import { View } from "./view.js";

const LAYER_COLOURS: Record<string, string> = { Water: COLOURS.blue, Coins: COLOURS.gold, Platforms: COLOURS.amber };

/** A box that goes down from `top` to `bottom` and back in so many ticks, and waits at each end. */
interface Machine {
  name: string;
  shape: Box;
  oneWay?: Vec2;
  x: number;
  top: number;
  bottom: number;
  ticks: number;
  colour: string;
}

const MACHINES: Machine[] = [
  { name: "the crusher", shape: new Box(28, 32), x: 464, top: 96, bottom: 160, ticks: 200, colour: COLOURS.violet },
  {
    name: "the lift",
    shape: new Box(40, 4),
    oneWay: { x: 0, y: -1 },
    x: 604,
    top: 114,
    bottom: 179,
    ticks: 300,
    colour: COLOURS.cool,
  },
];

function placeOf({ x, top, bottom, ticks }: Machine, tick: number): Vec2 {
  return { x, y: top + (bottom - top) * clamp(0.5 - 0.65 * Math.cos((2 * Math.PI * tick) / ticks), 0, 1) };
}

export class Platformer implements Stage {
  readonly title = "Platformer: a Tiled map and the mover";
  readonly hint =
    "Run with the arrows, jump with space, and press down to drop through a plank. Take the coins, " +
    "mind the crusher, and ride the lift to the flag.";
  readonly legend = {
    solid: COLOURS.stone,
    "one-way": COLOURS.amber,
    coins: COLOURS.gold,
    water: COLOURS.blue,
    lift: COLOURS.cool,
    crusher: COLOURS.violet,
  };
  readonly code = `world.add({ shape: loadMap(path, files).shape });

// Each tick:
world.setPosition(lift, next);
move = world.moveAndSlide(hero, velocity,
  { footing: move?.footing });
world.setPosition(hero, move.crushed ? start : move.position);
for (const { tile } of move.entered) take(tile);`;
  readonly controls = [...ARROWS, JUMP];
  readonly #world = new World();
  readonly #ticker = new Ticker();
  readonly #view = new View({ min: { x: 0, y: 0 }, max: { x: 240, y: 224 } }, 1);
  readonly #map: Id;
  readonly #goal: Id;
  readonly #machines: Id[];
  readonly #hero: Runner;
  #start: Vec2;
  #sketch: Sketch | undefined;
  #ticks = 0;
  #score = 0;
  #crushes = 0;
  #hasWon = false;

  static async load(): Promise<Platformer> {
    return new Platformer(loadMap("maps/level.tmx", await fetchExamples("maps/level.tmx", "maps/tiles.tsx")));
  }

  constructor(private readonly level: LoadedMap) {
    [this.#map, this.#goal, ...this.#machines] = this.#world.addMany([
      { shape: level.shape, isStatic: true },
      { shape: new Circle(8), position: level.findObject("goal")!.position, sensor: true },
      ...MACHINES.map((it) => ({ shape: it.shape, oneWay: it.oneWay, position: placeOf(it, 0) })),
    ]);
    this.#hero = new Runner(this.#world, (this.#start = level.findObject("start")!.position));
  }

  #tick(held: ReadonlySet<string>): void {
    ++this.#ticks;
    MACHINES.forEach((machine, i) => this.#world.setPosition(this.#machines[i], placeOf(machine, this.#ticks)));
    const { entered, crushed, position } = this.#hero.tick(held);
    entered.forEach((thing) => this.#enter(thing));
    if (crushed) {
      ++this.#crushes;
      this.#start = { x: MACHINES[0].x - 30, y: 160 };
    }
    if (crushed || position.y > 2 * this.level.bounds.max.y) this.#hero.place(this.#start);
  }

  #enter({ body, tile }: Overlap): void {
    const item = this.level.itemAt(tile);
    this.#hasWon ||= body === this.#goal;
    if (!tile || item?.type !== "coin") return;
    this.#score += item.properties.get("worth")?.number ?? 0;
    this.#world.setTile(this.#map, tile.layer, tile.cell, 0);
    this.#sketch = undefined;
  }

  #colourOf({ tile }: DrawStyle): string | undefined {
    return tile ? (LAYER_COLOURS[this.level.layers[tile.layer].name] ?? COLOURS.stone) : undefined;
  }

  frame(pen: Pen, size: Size, seconds: number, held: ReadonlySet<string>): Readings {
    this.#ticker.run(seconds, () => this.#tick(held));
    this.#view.follow(this.#hero.position, this.level.bounds, size);
    this.#view.apply(pen, size);
    (this.#sketch ??= new Sketch(this.#world, (style) => this.#colourOf(style))).paint(pen, 1 / this.#view.scale);
    for (const machine of MACHINES) {
      const { x, y } = placeOf(machine, this.#ticks),
        { width, height } = machine.shape;
      pen.fillStyle = `${machine.colour}44`;
      pen.fillRect(x - 2, y, 4, machine.oneWay ? Math.max(176 - y, 0) : -y);
      pen.fillStyle = machine.colour;
      pen.fillRect(x - width / 2, y - height / 2, width, height);
    }
    const flag = this.level.findObject("goal")!.position;
    pen.fillStyle = COLOURS.ink;
    pen.fillRect(flag.x - 4, flag.y - 16, 1.2, 24);
    pen.fillStyle = this.#hasWon ? COLOURS.gold : COLOURS.green;
    pen.fill(new Path2D(`M${flag.x - 2.8} ${flag.y - 16} l13 5 l-13 5z`));
    this.#hero.paint(pen);
    return {
      ...this.#hero.readings(
        ({ body, tile }) =>
          MACHINES[this.#machines.indexOf(body)]?.name ??
          (this.level.itemAt(tile)?.type === "plank" ? "a plank" : "the floor"),
      ),
      Score: String(this.#score),
      Crushes: String(this.#crushes),
      Flag: this.#hasWon ? "reached!" : "not yet",
      Zoom: this.#view.reading,
    };
  }

  act(control: string): void {
    this.#hero.act(control);
  }

  pinch(pinch: Pinch): void {
    this.#view.pinch(pinch);
  }

  close(): void {
    this.#world.close();
  }
}
