// A 2D world's collision geometry, kept as paths so that it can be painted again without asking the world.
import type { Contact, DrawStyle, Drawer, Mask, Rotation, Vec2, World } from "carom";

import { disc, paintContact, trace } from "./marks.js";
import { COLOURS, type Pen } from "./stage.js";

interface Paths {
  outlined: Path2D;
  lines: Path2D;
  /** Each mask apart, so that where two overlap shows. */
  masks: { runs: Path2D; edges: Path2D }[];
}

export function usualColour({ tile, roles, oneWay, sensor, isStatic, touching }: DrawStyle): string {
  if (oneWay.x || oneWay.y) return COLOURS.gold;
  if (sensor || (tile && !roles.includes("solid"))) return COLOURS.green;
  return isStatic ? COLOURS.stone : touching ? COLOURS.hot : COLOURS.cool;
}

export class Sketch implements Drawer {
  readonly #byColour = new Map<string, Paths>();
  readonly #contacts: Contact[] = [];

  /** A part with no colour is left out. */
  constructor(
    world: World,
    private readonly colourOf: (style: DrawStyle) => string | undefined = usualColour,
  ) {
    world.debugDraw(this);
  }

  #paths(style: DrawStyle): Paths {
    const colour = this.colourOf(style) ?? "";
    if (!this.#byColour.has(colour)) {
      this.#byColour.set(colour, { outlined: new Path2D(), lines: new Path2D(), masks: [] });
    }
    return this.#byColour.get(colour)!;
  }

  circle(centre: Vec2, radius: number, style: DrawStyle): void {
    disc(this.#paths(style).outlined, centre, radius);
  }

  capsule(from: Vec2, to: Vec2, radius: number, style: DrawStyle): void {
    const path = new Path2D(),
      side = Math.atan2(to.y - from.y, to.x - from.x) + Math.PI / 2;
    path.arc(from.x, from.y, radius, side, side + Math.PI);
    path.arc(to.x, to.y, radius, side + Math.PI, side);
    path.closePath();
    this.#paths(style).outlined.addPath(path);
  }

  polygon(points: Float32Array, style: DrawStyle): void {
    // closePath() takes longer the more that a path holds.
    trace(this.#paths(style).outlined, [...points, ...points.subarray(0, 4)]);
  }

  polyline(points: Float32Array, style: DrawStyle): void {
    trace(this.#paths(style).lines, points);
  }

  mask(mask: Mask, { x, y, angle }: Vec2 & { angle: Rotation }, style: DrawStyle): void {
    const { width, height, scale } = mask,
      placing = new DOMMatrix([angle.cos, angle.sin, -angle.sin, angle.cos, x, y])
        .scale(scale.x, scale.y)
        .translate(-width / 2, -height / 2);
    const placed = { runs: new Path2D(), edges: new Path2D() },
      { runs, edges } = pathsOf(mask);
    mask.close();
    placed.runs.addPath(runs, placing);
    placed.edges.addPath(edges, placing);
    this.#paths(style).masks.push(placed);
  }

  contact(contact: Contact): void {
    this.#contacts.push(contact);
  }

  /** `pixel` is one of the screen's, in the world's units. */
  paint(pen: Pen, pixel: number): void {
    pen.lineJoin = pen.lineCap = "round";
    for (const [colour, { outlined, lines, masks }] of this.#byColour) {
      if (!colour) continue;
      pen.strokeStyle = colour;
      pen.fillStyle = `${colour}40`;
      pen.lineWidth = 1.5 * pixel;
      pen.fill(outlined);
      pen.stroke(outlined);
      for (const { runs, edges } of masks) {
        pen.fill(runs);
        pen.stroke(edges);
      }
      pen.lineWidth = 3 * pixel;
      pen.stroke(lines);
    }
  }

  paintContacts(pen: Pen, pixel: number): void {
    for (const { point, normal, depth } of this.#contacts) paintContact(pen, point, normal, depth, pixel);
  }
}

/** A mask's runs of solid pixels, and the edges between solid and clear, from its top left corner. */
function pathsOf(mask: Mask): { runs: Path2D; edges: Path2D } {
  const { width, height } = mask,
    solid = mask.toArray(),
    runs = new Path2D(),
    edges = new Path2D();
  const eachRun = (line: Uint8Array, visit: (start: number, end: number) => void): void => {
    for (let start = line.indexOf(1), end; start >= 0; start = line.indexOf(1, end)) {
      visit(start, (end = Math.min(line.indexOf(0, start) >>> 0, width)));
    }
  };
  let above: Uint8Array = new Uint8Array(width);
  for (let y = 0; y <= height; ++y) {
    const line = y < height ? solid.subarray(y * width, (y + 1) * width) : new Uint8Array(width);
    eachRun(line, (start, end) => {
      runs.rect(start, y, end - start, 1);
      for (const x of [start, end]) trace(edges, [x, y, x, y + 1]);
    });
    eachRun(
      line.map((pixel, x) => pixel ^ above[x]),
      (start, end) => trace(edges, [start, y, end, y]),
    );
    above = line;
  }
  return { runs, edges };
}
