// A 2D character, seen from the side or from above.
import { Box, type Id, type Move, type Vec2, type World } from "carom";

import { fillDisc } from "./marks.js";
import { COLOURS, type Pen, type Readings, Stopwatch, arrowsOf } from "./stage.js";

// In pixels and ticks, for tiles of 16 pixels. A jump rises by three tiles and a third.
const WIDTH = 10,
  HEIGHT = 14,
  RUN = 2,
  JUMP = 5.8,
  GRAVITY = 0.3,
  FASTEST_FALL = 8;
/** A jump that is asked for this long before a landing still counts. */
const JUMP_TICKS = 6;

export class Runner {
  readonly id: Id;
  position: Vec2;
  hasGravity = true;
  readonly #stopwatch = new Stopwatch();
  #last: Move | undefined;
  #jumpTicks = 0;
  #fall = 0;
  #facing = 1;

  constructor(
    private readonly world: World,
    start: Vec2,
    private readonly scale = 1,
  ) {
    this.id = world.add({ shape: new Box(WIDTH * scale, HEIGHT * scale), position: (this.position = start) });
  }

  place(position: Vec2): void {
    this.world.teleport(this.id, (this.position = position));
    this.#last = undefined;
    this.#fall = 0;
  }

  act(control: string): void {
    if (control === "jump" || control === "up") this.#jumpTicks = JUMP_TICKS;
  }

  #fallen(held: ReadonlySet<string>): number {
    const last = this.#last;
    if (last?.onFloor || last?.onCeiling) this.#fall = 0;
    if (last?.onFloor && (this.#jumpTicks > 0 || held.has("jump") || held.has("up"))) {
      this.#fall = -JUMP;
      this.#jumpTicks = 0;
    }
    return (this.#fall = Math.min(this.#fall + GRAVITY, FASTEST_FALL));
  }

  tick(held: ReadonlySet<string>): Move {
    const way = arrowsOf(held),
      { x, y } = this.hasGravity
        ? { x: Math.sign(way.x) * RUN, y: this.#fallen(held) }
        : { x: way.x * RUN, y: way.y * RUN };
    const options = this.hasGravity
      ? { footing: this.#last?.footing, dropThrough: held.has("down") }
      : { up: { x: 0, y: 0 } };
    --this.#jumpTicks;
    this.#facing = Math.sign(x) || this.#facing;
    const move = (this.#last = this.#stopwatch.time(() =>
      this.world.moveAndSlide(this.id, { x: x * this.scale, y: y * this.scale }, options),
    ));
    this.world.setPosition(this.id, (this.position = move.position));
    return move;
  }

  paint(pen: Pen): void {
    pen.save();
    pen.translate(this.position.x, this.position.y);
    pen.scale(this.scale * this.#facing, this.scale);
    pen.beginPath();
    pen.roundRect(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, 2.5);
    pen.fillStyle = COLOURS.hot;
    pen.fill();
    for (const x of [-0.6, 2.8]) fillDisc(pen, { x, y: -3 }, 1.1, COLOURS.night);
    pen.restore();
  }

  /** `nameOf` says what a floor is. */
  readings(nameOf: (floor: NonNullable<Move["floor"]>) => string): Readings {
    const last = this.#last;
    return {
      Move: this.#stopwatch.reading,
      Position: `${Math.round(this.position.x)}, ${Math.round(this.position.y)}`,
      Touching: last?.onWall ? "a wall" : last?.floor ? nameOf(last.floor) : "nothing",
    };
  }
}
