// A map's images, placed as its collision shapes are.
import { bytesAt } from "./arrays.js";
import { answer, outAll, readAll, u32 } from "./codecs.js";
import { CaromError } from "./errors.js";
import { textsAt } from "./files.js";
import { artTile } from "./generated_layouts.js";
import { call } from "./runtime.js";
import type { Rect } from "./types.js";

const MOST_TILES = 2_000_000;

/** One piece of an image, and where the map shows it. */
export interface ArtTile {
  /** RGBA, as in an ImageData. The tiles of one image share it. */
  image: { data: Uint8ClampedArray<ArrayBuffer>; width: number; height: number };
  area: Rect;
  /** Pixels of this red, green and blue are not drawn. */
  colorKey: number[] | null;
  /** From the area's corner to the map, as a canvas's setTransform() takes it. */
  transform: number[];
  opacity: number;
}

export interface MapArt {
  /** From the back to the front. */
  tiles: ArtTile[];
  /** For each image that cannot be read, and is left out, its name and the cause. */
  missing: string[];
}

/** @internal */
export function artAt(map: number): MapArt {
  const images = new Map<number, ArtTile["image"]>();
  const room = outAll(artTile.size, (address, capacity, total) => {
    call("map_get_art", map, address, artTile.size, capacity, total);
    if (readAll(u32, total, 1)[0] > MOST_TILES) {
      throw new CaromError("limit_exceeded", `the map's art has more than ${MOST_TILES} tiles`);
    }
  });
  const tiles = readAll(artTile, ...room).map(({ rgba, imageWidth: width, imageHeight: height, ...placed }) => {
    if (!images.has(rgba))
      images.set(rgba, { data: new Uint8ClampedArray(bytesAt(rgba, 4 * width * height)), width, height });
    return { image: images.get(rgba)!, ...placed };
  });
  return { tiles, missing: textsAt(answer(u32, "map_get_missing_art", map)) };
}
