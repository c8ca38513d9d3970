// Any 3D level, with a capsule to walk through it.
import {
  type Bounds,
  Capsule3,
  type Id,
  type Move3,
  Sphere,
  type Vec2,
  type Vec3,
  World3,
  indexOf,
  loadMesh,
} from "carom";

import { ARROWS, COLOURS, JUMP, type Pen, type Pinch, type Readings, type Size, type Stage } from "../stage.js";
import { Stopwatch, TURNS, Ticker, arrowsOf, clamp, fetchExamples } from "../stage.js";
import { extentOf } from "./extent.js";
import { GlPicture } from "./gl_picture.js";
import { Orbit, plus } from "./orbit.js";
import { RayPicture } from "./ray_picture.js";

// In ticks, and in units of which the character is 1.8 high.
export const HEIGHT = 1.8;
const RADIUS = 0.35,
  RUN = 0.08,
  LEAP = 0.13,
  GRAVITY = 0.006,
  FASTEST_FALL = 0.6;
const UP = { x: 0, y: 1, z: 0 };

/** Its origin is at its feet. */
function capsuleOf(unit: number): Capsule3 {
  const [from, to] = [RADIUS, HEIGHT - RADIUS].map((y) => ({ x: 0, y: y * unit, z: 0 }));
  return new Capsule3(from, to, RADIUS * unit);
}

/** Somewhere near the middle with a floor and headroom: the lowest there, so that a roof is passed over. */
function standingPlace(world: World3, { min, max }: Bounds<Vec3>, unit: number): Vec3 {
  const middle = { x: (min.x + max.x) / 2, y: max.y + unit, z: (min.z + max.z) / 2 },
    shape = capsuleOf(unit);
  // The underside of a slab is no floor, but some models have all their faces turned inward.
  for (const skipBackFaces of [true, false]) {
    for (let i = 0; i < 500; ++i) {
      const out = Math.sqrt(i / 500) / 2,
        top = plus(
          middle,
          { x: (max.x - min.x) * Math.cos(2.4 * i), y: 0, z: (max.z - min.z) * Math.sin(2.4 * i) },
          out,
        );
      for (const { point, normal } of world.castRayAll(top, { ...top, y: min.y - unit }, { skipBackFaces }).reverse()) {
        const place = plus(point, UP, 0.2 * unit);
        if (normal.y > 0.8 && world.findTouching(shape, place).length === 0) return place;
      }
    }
  }
  return middle;
}

export class Walk implements Stage {
  readonly hint =
    "Walk with the arrows or WASD, and jump with space. Drag, or press Q and E, to look round, and scroll or pinch " +
    "to come closer. Stairs, slopes and walls are all the mover's work, and a sweep keeps the camera out of them.";
  readonly legend: Record<string, string> = { you: COLOURS.hot, solid: COLOURS.stone };
  readonly code = `world.add({ shape: decodeMesh(bytes).shape });
const hero = world.add({ shape: new Capsule3(a, b, 0.35) });

// Each tick:
move = world.moveAndSlide(hero, velocity,
  { footing: move?.footing });
world.setPosition(hero, move.position);
const wall = world.sweep(ball, head, toCamera);`;
  readonly controls = [...ARROWS, JUMP, ...TURNS];
  options: HTMLElement[] = [];
  readonly #ticker = new Ticker();
  readonly #stopwatch = new Stopwatch();
  readonly #extent: Bounds<Vec3>;
  readonly #orbit: Orbit;
  readonly #picture: GlPicture | RayPicture;
  readonly #hero: Id;
  #start: Vec3;
  #position: Vec3;
  #last: Move3 | undefined;
  #fall = 0;
  #wantsToJump = false;
  #ticks = 0;
  #lifted = 0;
  #goal = "not yet";

  static async load(): Promise<Walk> {
    const path = "levels/courtyard.gltf",
      files = await fetchExamples(path),
      world = new World3();
    const [, lift, goal] = world.addMany([
      { shape: loadMesh(path, files, { skipNodes: ["lift", "goal"] }).shape, isStatic: true },
      { shape: loadMesh(path, files, { nodes: ["lift"] }).shape },
      { shape: loadMesh(path, files, { nodes: ["goal"] }).shape, sensor: true },
    ]);
    return new Walk("Walk: the mover in 3D", world, 1, { start: { x: -9, y: 0, z: 0 }, lift, goal });
  }

  /** `unit` is the level's size of a metre. */
  constructor(
    readonly title: string,
    private readonly world: World3,
    private unit: number,
    private readonly course?: { start: Vec3; lift: Id; goal: Id },
  ) {
    this.#extent = extentOf(world);
    this.#position = this.#start = course?.start ?? standingPlace(world, this.#extent, unit);
    this.#hero = world.add({ shape: capsuleOf(unit), position: this.#start });
    this.#orbit = Object.assign(new Orbit(this.#extent), { distance: 9 * unit, yaw: -1.25, pitch: 0.4 });
    const tints = new Map([[indexOf(this.#hero), COLOURS.hot]]);
    if (course) {
      tints.set(indexOf(course.lift), (this.legend.lift = COLOURS.cool));
      tints.set(indexOf(course.goal), (this.legend["the goal, a sensor"] = COLOURS.gold));
    }
    const tintOf = (slot: number): string => tints.get(slot) ?? "#8b9cc8";
    this.#picture = GlPicture.open(world, this.#orbit, tintOf) ?? new RayPicture(world, this.#orbit, tintOf);
  }

  /** Starts again with a character of this height. */
  resize(height: number): void {
    this.#orbit.distance *= height / HEIGHT / this.unit;
    this.unit = height / HEIGHT;
    this.world.setEnabled(this.#hero, false);
    this.#place((this.#start = standingPlace(this.world, this.#extent, this.unit)));
    this.world.setEnabled(this.#hero, true);
    this.world.setShape(this.#hero, capsuleOf(this.unit));
    if (this.#picture instanceof GlPicture) this.#picture.add(this.#hero);
  }

  #place(position: Vec3): void {
    this.world.teleport(this.#hero, (this.#position = position));
    this.#last = undefined;
    this.#fall = 0;
  }

  #tick(held: ReadonlySet<string>): void {
    const { world, unit, course } = this,
      last = this.#last;
    this.#lifted = 4 * clamp(0.5 - 0.7 * Math.cos(++this.#ticks / 80), 0, 1);
    if (course) world.setPosition(course.lift, { x: 0, y: this.#lifted, z: 0 });
    this.#orbit.yaw += 0.035 * (+held.has("turn left") - +held.has("turn right"));
    if (last?.onFloor || last?.onCeiling) this.#fall = 0;
    if (last?.onFloor && (this.#wantsToJump || held.has("jump"))) this.#fall = -LEAP;
    this.#wantsToJump = false;
    this.#fall = Math.min(this.#fall + GRAVITY, FASTEST_FALL);
    const { x, y } = arrowsOf(held),
      { right } = this.#orbit.axes;
    const by = {
      x: (x * right.x - y * right.z) * RUN * unit,
      y: -this.#fall * unit,
      z: (x * right.z + y * right.x) * RUN * unit,
    };
    const move = (this.#last = this.#stopwatch.time(() =>
      world.moveAndSlide(this.#hero, by, { footing: last?.footing }),
    ));
    world.setPosition(this.#hero, (this.#position = move.position));
    if (move.entered.some(({ body }) => body === course?.goal)) this.#goal = "reached!";
    if ((move.crushed && course) || move.position.y < this.#extent.min.y - 15 * unit) this.#place(this.#start);
  }

  frame(pen: Pen, size: Size, seconds: number, held: ReadonlySet<string>): Readings {
    this.#ticker.run(seconds, () => this.#tick(held));
    const { world, unit } = this,
      orbit = this.#orbit,
      others = { ignore: [this.#hero] },
      { x, y, z } = this.#position;
    orbit.centre = plus(this.#position, UP, 1.45 * unit);
    const back = plus({ x: 0, y: 0, z: 0 }, orbit.axes.back, orbit.distance);
    const clear = world.sweep(new Sphere(0.25 * unit), orbit.centre, back, others)?.fraction ?? 1;
    orbit.clear = Math.min(clear, orbit.clear + 2 * seconds);
    if (this.#picture instanceof GlPicture) {
      const below = world.castRay(orbit.centre, plus(orbit.centre, UP, -orbit.far), others);
      this.#picture.paint(pen, size, unit, this.#hero, below?.point);
    } else {
      this.#picture.forget();
      this.#picture.paint(pen, size);
    }
    const last = this.#last,
      floor = last?.floor && last.floor.body === this.course?.lift ? "the lift" : "the floor";
    return {
      Move: this.#stopwatch.reading,
      Position: [x, y, z].map((it) => +it.toFixed(unit < 1 ? 3 : 1)).join(", "),
      Touching: last?.onWall ? "a wall" : last?.onFloor ? floor : "nothing",
      Camera: orbit.reading,
      ...(this.course && { Lift: { 0: "down", 4: "up" }[this.#lifted] ?? "moving", Goal: this.#goal }),
    };
  }

  act(control: string): void {
    this.#wantsToJump ||= control === "jump";
  }

  point(_at: Vec2, by: Vec2): void {
    this.#orbit.turn(by);
  }

  pinch({ scale }: Pinch): void {
    this.#orbit.zoom(scale);
  }

  close(): void {
    if (this.#picture instanceof GlPicture) this.#picture.close();
    this.world.close();
  }
}
