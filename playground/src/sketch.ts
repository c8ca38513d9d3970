// A 2D world's collision geometry, kept as paths so that it can be painted again without asking the world.
import type { Contact, DrawStyle, Drawer, Mask, Rotation, Vec2, World } from "carom";

import { COLOURS, type Pen, disc, fillDisc } from "./stage.js";

interface Paths {
  outlined: Path2D;
  lines: Path2D;
  pixels: Path2D;
}

function usualColour({ tile, roles, oneWay, sensor, isStatic, touching }: DrawStyle): string {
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
      this.#byColour.set(colour, { outlined: new Path2D(), lines: new Path2D(), pixels: new Path2D() });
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
      solid = mask.toArray(),
      runs = new Path2D();
    mask.close();
    for (let row = 0; row < height; ++row) {
      const line = solid.subarray(row * width, (row + 1) * width);
      for (let start = line.indexOf(1), end; start >= 0; start = line.indexOf(1, end)) {
        end = line.indexOf(0, start) >>> 0;
        runs.rect(start - width / 2, row - height / 2, Math.min(end, width) - start, 1);
      }
    }
    const placing = new DOMMatrix([angle.cos, angle.sin, -angle.sin, angle.cos, x, y]).scale(scale.x, scale.y);
    this.#paths(style).pixels.addPath(runs, placing);
  }

  contact(contact: Contact): void {
    this.#contacts.push(contact);
  }

  /** `pixel` is one of the screen's, in the world's units. */
  paint(pen: Pen, pixel: number): void {
    pen.lineJoin = pen.lineCap = "round";
    for (const [colour, { outlined, lines, pixels }] of this.#byColour) {
      if (!colour) continue;
      pen.strokeStyle = colour;
      pen.fillStyle = `${colour}38`;
      pen.fill(outlined);
      pen.fillStyle = `${colour}cc`;
      pen.fill(pixels);
      pen.lineWidth = 1.5 * pixel;
      pen.stroke(outlined);
      pen.lineWidth = 3 * pixel;
      pen.stroke(lines);
    }
  }

  /** Each as its point, the move that would part it, and a short mark along its normal. */
  paintContacts(pen: Pen, pixel: number): void {
    pen.strokeStyle = COLOURS.ink;
    for (const { point, normal, depth } of this.#contacts) {
      for (const [length, width] of [
        [depth + 22 * pixel, 1],
        [depth, 4],
      ]) {
        pen.beginPath();
        pen.moveTo(point.x, point.y);
        pen.lineTo(point.x + normal.x * length, point.y + normal.y * length);
        pen.lineWidth = width * pixel;
        pen.stroke();
      }
      fillDisc(pen, point, 4 * pixel, COLOURS.ink);
    }
  }
}

function trace(path: Path2D, points: ArrayLike<number>): void {
  path.moveTo(points[0], points[1]);
  for (let i = 2; i < points.length; i += 2) path.lineTo(points[i], points[i + 1]);
}
