// Any 3D scene, to circle and shoot at.
import { type Body3, type Hit3, type Scene, type Vec2, World3, indexOf } from "carom";

import { fillDisc } from "../marks.js";
import { ARROW_KEYS, COLOURS, type Pen, type Pinch, type Readings, type Size, type Stage } from "../stage.js";
import { arrowsOf, counted } from "../stage.js";
import { extentOf } from "./extent.js";
import { Orbit, plus } from "./orbit.js";
import { RayPicture } from "./ray_picture.js";

const MOST_MARKS = 60;
const TINTS = [COLOURS.cool, COLOURS.green, COLOURS.gold, COLOURS.violet, COLOURS.amber];

export type Scene3 = Scene<Required<Body3>, World3>;

export class Range implements Stage {
  readonly hint =
    "Click or tap to shoot. Drag, or use the arrows, to circle, and scroll or pinch to come closer. " +
    "The picture itself is made of Carom's rays.";
  readonly legend = {
    "a hit": COLOURS.hot,
    "its normal": COLOURS.ink,
    "a colour for each named part": `linear-gradient(90deg, ${TINTS})`,
  };
  readonly code = `const { mesh, tags } = decodeMesh(bytes);
world.add({ shape: mesh, position, rotation });

const hit = world.castRay(eye, target);
if (hit) mark(hit.point, hit.normal, tags[hit.tag].name);`;
  readonly controls = [...ARROW_KEYS, { name: "shoot", label: "Shoot ahead", keys: ["Space"] }];
  options: HTMLElement[] = [];
  readonly #world = new World3();
  readonly #orbit: Orbit;
  readonly #picture: RayPicture;
  readonly #marks: Hit3[] = [];
  readonly #triangles: number;
  #size: Size = { width: 1, height: 1 };
  #last: Hit3 | null | undefined;

  constructor(
    readonly title: string,
    private readonly scene: Scene3,
  ) {
    const shapes = Array.from(scene.addTo(this.#world), (id) => this.#world.body(id).shape),
      floor = scene.names.indexOf("floor");
    this.#orbit = new Orbit(extentOf(this.#world));
    this.#picture = new RayPicture(this.#world, this.#orbit, (slot, tag) =>
      slot === floor ? "#3e4a6c" : TINTS[(slot + tag) % TINTS.length],
    );
    this.#triangles = shapes.reduce(
      (sum, shape) => sum + ("triangleCount" in shape ? Number(shape.triangleCount) : 0),
      0,
    );
  }

  frame(pen: Pen, size: Size, seconds: number, held: ReadonlySet<string>): Readings {
    const way = arrowsOf(held);
    this.#turn({ x: -way.x * 200 * seconds, y: -way.y * 200 * seconds });
    this.#picture.paint(pen, (this.#size = size));
    this.#marks.forEach((mark) => this.#paintMark(pen, mark));
    const hit = this.#last;
    return {
      Hit: hit ? this.#nameOf(hit) : hit === null ? "a miss" : "no shot yet",
      Triangle: hit ? counted(hit.triangle) : "–",
      Bodies: counted(this.#world.size),
      Triangles: counted(this.#triangles),
      Camera: this.#orbit.reading,
      Picture: this.#picture.isSharp ? "sharp" : "rough",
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

  #turn(by: Vec2): void {
    if (!by.x && !by.y) return;
    this.#orbit.turn(by);
    this.#picture.forget();
  }

  #shoot(at: Vec2): void {
    this.#last = this.#world.castRay(this.#orbit.eye, this.#orbit.rayEnds(this.#size)(at), { hitSensors: true });
    if (this.#last && this.#marks.push(this.#last) > MOST_MARKS) this.#marks.shift();
  }

  act(control: string): void {
    if (control === "shoot") this.#shoot({ x: this.#size.width / 2, y: this.#size.height / 2 });
  }

  point(_at: Vec2, by: Vec2): void {
    this.#turn(by);
  }

  release(at: Vec2, isTap: boolean): void {
    if (isTap) this.#shoot(at);
  }

  pinch({ scale }: Pinch): void {
    this.#orbit.zoom(scale);
    this.#picture.forget();
  }

  close(): void {
    this.#world.close();
    this.scene.close();
  }
}
