// Any 3D scene, to circle and shoot at.
import {
  type Body3,
  type Bounds,
  Compound3,
  HeightField,
  type Hit3,
  Hull,
  type Scene,
  type Shape3,
  type Vec2,
  type Vec3,
  World3,
  boundsOf,
  indexOf,
} from "carom";

import { Orbit, plus } from "./orbit.js";
import { RayPicture } from "./ray_picture.js";
import { COLOURS, type Pen, type Size, type Stage, counted, fillDisc } from "./stage.js";

const MOST_MARKS = 60;

function joined(all: Bounds<Vec3>[]): Bounds<Vec3> {
  if (all.length === 0) throw new Error("it has no bodies to show");
  const each = (pick: typeof Math.min, a: Vec3, b: Vec3): Vec3 => ({
    x: pick(a.x, b.x),
    y: pick(a.y, b.y),
    z: pick(a.z, b.z),
  });
  return all.reduce((a, b) => ({ min: each(Math.min, a.min, b.min), max: each(Math.max, a.max, b.max) }));
}

/** What the camera should take in of a shape. A height field's own bounds go all the way down. */
function framed(shape: Shape3): Shape3 {
  if (shape instanceof Compound3)
    return new Compound3(shape.parts.map((part) => ({ ...part, shape: framed(part.shape) })));
  if (!(shape instanceof HeightField)) return shape;
  const { columns, rows, cellSize } = shape,
    heights = shape.readHeights(0, 0, columns, rows).filter(Number.isFinite);
  const ys = [Math.min, Math.max].map((pick) => heights.reduce((a, b) => pick(a, b), heights[0] ?? 0));
  const xs = [0, (columns - 1) * cellSize.x],
    zs = [0, (rows - 1) * cellSize.y];
  return new Hull(xs.flatMap((x) => ys.flatMap((y) => zs.flatMap((z) => [x, y, z]))));
}

export class Range implements Stage {
  readonly hint =
    "Click to shoot, drag to circle, and scroll to come closer. The picture itself is made of Carom's rays.";
  readonly #world = new World3();
  readonly #orbit: Orbit;
  readonly #picture: RayPicture;
  readonly #marks: Hit3[] = [];
  readonly #triangles: number;
  #size: Size = { width: 1, height: 1 };
  #last: Hit3 | null | undefined;
  #dragged = 0;

  constructor(
    private readonly scene: Scene<Required<Body3>, World3>,
    private readonly facts: Record<string, string> = {},
  ) {
    const bodies = Array.from(scene.addTo(this.#world), (id) => this.#world.body(id));
    this.#orbit = new Orbit(
      joined(bodies.map(({ shape, position, rotation }) => boundsOf(framed(shape), { ...position, rotation }))),
    );
    this.#picture = new RayPicture(this.#world, this.#orbit, scene.names.indexOf("floor"));
    this.#triangles = bodies.reduce(
      (sum, { shape }) => sum + ("triangleCount" in shape ? Number(shape.triangleCount) : 0),
      0,
    );
  }

  frame(pen: Pen, size: Size): Record<string, string> {
    this.#picture.paint(pen, (this.#size = size));
    this.#marks.forEach((mark) => this.#paintMark(pen, mark));
    const hit = this.#last;
    return {
      Hit: hit ? this.#nameOf(hit) : hit === null ? "a miss" : "no shot yet",
      Triangle: hit ? counted(hit.triangle) : "–",
      Bodies: counted(this.#world.size),
      Triangles: counted(this.#triangles),
      Picture: this.#picture.isSharp ? "sharp" : "rough",
      ...this.facts,
    };
  }

  #nameOf({ body, tag }: Hit3): string {
    const { group, name } = this.scene.tag(indexOf(body), tag);
    return [this.scene.names[indexOf(body)], group || name].filter(Boolean).join(": ");
  }

  #paintMark(pen: Pen, { point, normal }: Hit3): void {
    const { eye, radius } = this.#orbit;
    const [at, tip] = [0, 0.07].map((height) => this.#orbit.project(plus(point, normal, height * radius), this.#size));
    if (!at || !tip || this.#world.castRayAny(eye, plus(point, normal, 1e-3 * radius))) return;
    pen.strokeStyle = COLOURS.ink;
    pen.lineWidth = 1.5;
    pen.stroke(new Path2D(`M${at.x} ${at.y} L${tip.x} ${tip.y}`));
    fillDisc(pen, at, 6, COLOURS.ink);
    fillDisc(pen, at, 4.5, COLOURS.hot);
  }

  press(): void {
    this.#dragged = 0;
  }

  point(_at: Vec2, by: Vec2): void {
    if (!by.x && !by.y) return;
    this.#dragged += Math.hypot(by.x, by.y);
    this.#orbit.move(by, 0);
    this.#picture.forget();
  }

  release(at: Vec2): void {
    if (this.#dragged > 4) return;
    this.#last = this.#world.castRay(this.#orbit.eye, this.#orbit.rayEnd(at, this.#size), { hitSensors: true });
    if (this.#last && this.#marks.push(this.#last) > MOST_MARKS) this.#marks.shift();
  }

  wheel(_at: Vec2, notches: number): void {
    this.#orbit.move({ x: 0, y: 0 }, notches);
    this.#picture.forget();
  }

  close(): void {
    this.#world.close();
    this.scene.close();
  }
}
