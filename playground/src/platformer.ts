import { Box, Circle, type DrawStyle, type Id, type LoadedMap, type Move, type Overlap, World, loadMap } from "carom";

import { Sketch } from "./sketch.js";
import { COLOURS, type Pen, type Size, type Stage, Stopwatch, clamp, fetchExamples, fillDisc } from "./stage.js";
import { View } from "./view.js";

// In pixels and ticks.
const TICK = 1 / 60,
  RUN = 2,
  JUMP = 5.5,
  GRAVITY = 0.3,
  FASTEST_FALL = 8;
const ACTIONS: Record<string, string | undefined> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowDown: "drop",
  KeyS: "drop",
  ArrowUp: "jump",
  KeyW: "jump",
  Space: "jump",
};

export class Platformer implements Stage {
  readonly hint = "← and → run, space jumps, and ↓ drops through a plank. Take the coins and reach the flag.";
  readonly #world = new World();
  readonly #held = new Set<string>();
  readonly #stopwatch = new Stopwatch();
  readonly #view: View;
  readonly #map: Id;
  readonly #hero: Id;
  readonly #goal: Id;
  #sketch: Sketch | undefined;
  #last: Move | undefined;
  #wantsToJump = false;
  #fall = 0;
  #facing = 1;
  #owed = 0;
  #score = 0;
  #hasWon = false;

  static async load(): Promise<Platformer> {
    return new Platformer(loadMap("maps/level.tmx", await fetchExamples("maps/level.tmx", "maps/tiles.tsx")));
  }

  constructor(private readonly level: LoadedMap) {
    this.#view = new View(level.bounds, 1);
    [this.#map, this.#hero, this.#goal] = this.#world.addMany([
      { shape: level.shape, isStatic: true },
      { shape: new Box(10, 14), position: level.findObject("start")!.position },
      { shape: new Circle(8), position: level.findObject("goal")!.position, sensor: true },
    ]);
  }

  #tick(): void {
    const last = this.#last,
      run = +this.#held.has("right") - +this.#held.has("left");
    if (last?.onFloor || last?.onCeiling) this.#fall = 0;
    if (last?.onFloor && (this.#wantsToJump || this.#held.has("jump"))) this.#fall = -JUMP;
    this.#wantsToJump = false;
    this.#fall = Math.min(this.#fall + GRAVITY, FASTEST_FALL);
    this.#facing = run || this.#facing;
    const move = (this.#last = this.#stopwatch.time(() =>
      this.#world.moveAndSlide(
        this.#hero,
        { x: run * RUN, y: this.#fall },
        { footing: last?.footing, dropThrough: this.#held.has("drop") },
      ),
    ));
    move.entered.forEach((thing) => this.#enter(thing));
    const hasFallenOut = move.position.y > 2 * this.level.bounds.max.y;
    this.#world.setPosition(this.#hero, hasFallenOut ? this.level.findObject("start")!.position : move.position);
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
    const colours: Record<string, string> = { Water: "#4895ef", Coins: COLOURS.gold, Platforms: "#ff9f5a" };
    return tile ? (colours[this.level.layers[tile.layer].name] ?? COLOURS.stone) : undefined;
  }

  frame(pen: Pen, size: Size, seconds: number): Record<string, string> {
    for (this.#owed += seconds; this.#owed >= TICK; this.#owed -= TICK) this.#tick();
    const { position } = this.#world.body(this.#hero),
      { max } = this.level.bounds,
      view = this.#view;
    view.zoom = 2;
    view.centre.x = clamp(position.x, max.x / 4, (max.x * 3) / 4);
    view.apply(pen, size);
    (this.#sketch ??= new Sketch(this.#world, (style) => this.#colourOf(style))).paint(pen, 1 / view.scale);

    const flag = this.#world.body(this.#goal).position;
    pen.fillStyle = COLOURS.ink;
    pen.fillRect(flag.x - 4, flag.y - 16, 1.2, 24);
    pen.fillStyle = this.#hasWon ? COLOURS.gold : COLOURS.green;
    pen.fill(new Path2D(`M${flag.x - 2.8} ${flag.y - 16} l13 5 l-13 5z`));
    pen.beginPath();
    pen.roundRect(position.x - 5, position.y - 7, 10, 14, 2.5);
    pen.fillStyle = COLOURS.hot;
    pen.fill();
    for (const eye of [-0.6, 2.8])
      fillDisc(pen, { x: position.x + eye * this.#facing, y: position.y - 3 }, 1.1, COLOURS.night);

    const last = this.#last;
    return {
      Move: this.#stopwatch.reading,
      Position: `${position.x.toFixed(0)}, ${position.y.toFixed(0)}`,
      Touching: last?.onWall ? "a wall" : last?.onFloor ? "the floor" : "nothing",
      Score: String(this.#score),
      Flag: this.#hasWon ? "reached!" : "not yet",
    };
  }

  key(code: string, isDown: boolean): boolean {
    const action = ACTIONS[code];
    if (!action) return false;
    this.#held[isDown ? "add" : "delete"](action);
    // A tap may be over before the next tick.
    this.#wantsToJump ||= isDown && action === "jump";
    return true;
  }

  close(): void {
    this.#world.close();
  }
}
