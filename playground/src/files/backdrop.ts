// A map's art with its shapes over it. It is painted for the part that is seen and a border, and kept until that is left.
import type { ArtTile, Bounds, MapArt } from "carom";

import { newPen } from "../marks.js";
import type { Sketch } from "../sketch.js";
import type { Pen } from "../stage.js";
import type { View } from "../view.js";

const BORDER = 0.25,
  MOST_SIDE = 4096;

export class Backdrop {
  readonly #pen = newPen({ width: 1, height: 1 });
  readonly #pictures = new Map<ArtTile["image"], Map<string, HTMLCanvasElement>>();
  #kept: (Bounds & { scale: number; sketch: Sketch }) | undefined;

  constructor(private readonly art: MapArt) {}

  #pictureOf({ image, colorKey }: ArtTile): HTMLCanvasElement {
    const byKey = this.#pictures.get(image) ?? this.#pictures.set(image, new Map()).get(image)!,
      key = String(colorKey);
    if (!byKey.has(key)) {
      const pen = newPen(image),
        data = image.data.slice();
      for (let i = 0; colorKey && i < data.length; i += 4) {
        if (colorKey.every((value, channel) => data[i + channel] === value)) data[i + 3] = 0;
      }
      pen.putImageData(new ImageData(data, image.width), 0, 0);
      byKey.set(key, pen.canvas);
    }
    return byKey.get(key)!;
  }

  #repaint({ min, max }: Bounds, scale: number, sketch: Sketch, pixel: number): void {
    const pen = this.#pen;
    Object.assign(pen.canvas, { width: (max.x - min.x) * scale, height: (max.y - min.y) * scale });
    pen.imageSmoothingEnabled = false;
    for (const tile of this.art.tiles) {
      const { x, y, width, height } = tile.area,
        [a, b, c, d, e, f] = tile.transform;
      const reach = Math.hypot(a, b) * width + Math.hypot(c, d) * height;
      if (e + reach < min.x || e - reach > max.x || f + reach < min.y || f - reach > max.y) continue;
      pen.setTransform(a * scale, b * scale, c * scale, d * scale, (e - min.x) * scale, (f - min.y) * scale);
      pen.globalAlpha = tile.opacity;
      pen.drawImage(this.#pictureOf(tile), x, y, width, height, 0, 0, width, height);
    }
    pen.globalAlpha = 1;
    pen.setTransform(scale, 0, 0, scale, -min.x * scale, -min.y * scale);
    sketch.paint(pen, 0.7 * pixel);
    this.#kept = { min, max, scale, sketch };
  }

  paint(pen: Pen, view: View, sketch: Sketch): void {
    const { min, max } = view.seen,
      side = Math.max(max.x - min.x, max.y - min.y),
      border = BORDER * side;
    // A power of two leaves no seams between tiles.
    const sharpest = Math.min(1.5 * view.scale * devicePixelRatio, MOST_SIDE / (side + 2 * border)),
      scale = 2 ** Math.floor(Math.log2(sharpest));
    const kept = this.#kept,
      holds = kept && kept.min.x <= min.x && kept.min.y <= min.y && kept.max.x >= max.x && kept.max.y >= max.y;
    if (!holds || kept.scale !== scale || kept.sketch !== sketch) {
      const snapped = (value: number): number => Math.round(value * scale) / scale;
      const region = {
        min: { x: snapped(min.x - border), y: snapped(min.y - border) },
        max: { x: snapped(max.x + border), y: snapped(max.y + border) },
      };
      this.#repaint(region, scale, sketch, 1 / view.scale);
    }
    const { canvas } = this.#pen;
    pen.drawImage(canvas, this.#kept!.min.x, this.#kept!.min.y, canvas.width / scale, canvas.height / scale);
  }
}
