import { bytesAt, putBytes } from "./arrays.js";
import { answer, bool, flag, out, put, signed, u32, whole } from "./codecs.js";
import { CaromError } from "./errors.js";
import { maskOptions, rect, vec2 } from "./generated_layouts.js";
import { infoOf, place } from "./placing.js";
import { allocate, call, scoped } from "./runtime.js";
import { HeldShape, type Shape, adopt } from "./shape.js";
import type { Bytes, MaskOptions, Pose, Rect, Vec2 } from "./types.js";

const MOST_FRAMES = 2 ** 20;

/** The union of an image's solid pixel squares, centred on the origin. */
export class Mask extends HeldShape {
  /** From RGBA, such as a canvas's ImageData. */
  constructor(image: { data: Bytes; width: number; height: number }, options: MaskOptions = {}) {
    super(
      scoped(() =>
        answer(
          u32,
          "mask_from_rgba",
          ...putBytes(image.data, "data"),
          signed(image.width, "width"),
          signed(image.height, "height"),
          0,
          put(maskOptions, options, "options"),
        ),
      ),
    );
  }

  static fromPng(png: Bytes, { frame, ...options }: MaskOptions & { frame?: Rect } = {}): Mask {
    return made(() => [
      "mask_decode_png",
      ...putBytes(png, "png"),
      frame ? put(rect, frame, "frame") : 0,
      put(maskOptions, options, "options"),
    ]);
  }

  static filled(width: number, height: number, solid = true): Mask {
    return made(() => ["mask_filled", signed(width, "width"), signed(height, "height"), flag(solid, "solid"), 0]);
  }

  get width(): number {
    return infoOf(this).width;
  }

  get height(): number {
    return infoOf(this).height;
  }

  get scale(): Vec2 {
    return infoOf(this).size;
  }

  get solidCount(): number {
    return infoOf(this).solidCount;
  }

  solid(x: number, y: number): boolean {
    return scoped(() =>
      out(bool, (at) => call("mask_read", this.reading(), put(rect, { x, y, width: 1, height: 1 }, "pixel"), at, 1)),
    );
  }

  /** A 1 or a 0 for each pixel, row by row. */
  toArray(): Uint8Array {
    const { width, height } = infoOf(this),
      count = width * height;
    return scoped(() => {
      const address = allocate(count);
      call("mask_read", this.reading(), put(rect, { x: 0, y: 0, width, height }, "block"), address, count);
      return new Uint8Array(bytesAt(address, count));
    });
  }

  copy(): Mask {
    return adopt(Mask, this.make());
  }

  scaled(x: number, y = x): Mask {
    return made(() => ["mask_scaled", this.reading(), put(vec2, { x, y }, "scale")]);
  }

  flipped({ x = false, y = false }: { x?: boolean; y?: boolean }): Mask {
    return made(() => ["mask_flipped", this.reading(), flag(x, "x"), flag(y, "y")]);
  }

  cropped(frame: Rect): Mask {
    return made(() => ["mask_cropped", this.reading(), put(rect, frame, "frame")]);
  }

  /** Every whole frame of a sheet, row by row. */
  cut(frameWidth: number, frameHeight: number, { margin = 0, spacing = 0 } = {}): Mask[] {
    // C has this among the file loaders, which the core lacks.
    const [width, height] = [frameWidth, frameHeight].map((side) => whole(side, "a frame's side", 2 ** 31 - 1, 1)),
      slack = whole(spacing, "spacing") - whole(margin, "margin");
    const columns = Math.floor((this.width + slack) / (width + spacing)),
      rows = Math.floor((this.height + slack) / (height + spacing));
    if (columns < 1 || rows < 1) {
      const sizes = `${width} by ${height} fits in a sheet of ${this.width} by ${this.height}`;
      throw new CaromError("invalid_argument", `no whole frame of ${sizes}`);
    }
    if (columns * rows > MOST_FRAMES) {
      throw new CaromError("limit_exceeded", `the sheet has more frames than the limit of ${MOST_FRAMES}`);
    }
    return Array.from({ length: columns * rows }, (_, i) => {
      const [column, row] = [i % columns, Math.floor(i / columns)];
      return this.cropped({
        x: margin + column * (width + spacing),
        y: margin + row * (height + spacing),
        width,
        height,
      });
    });
  }

  /** Makes solid every pixel that the brush collides with. */
  draw(brush: Shape, pose: Pose): void {
    this.edit("mask_paint", () => [place(brush, pose, "brush"), 1]);
  }

  erase(brush: Shape, pose: Pose): void {
    this.edit("mask_paint", () => [place(brush, pose, "brush"), 0]);
  }
}

function made(describe: () => [string, ...number[]]): Mask {
  return scoped(() => adopt(Mask, answer(u32, ...describe())));
}
