// The islands of shapes, and the outlines of masks.
import { outAll, put, readAll, real, records, u32, whole } from "./codecs.js";
import { wrongType } from "./errors.js";
import * as F from "./forms.js";
import * as L from "./generated_layouts.js";
import type { Words } from "./handle.js";
import { Mask } from "./mask.js";
import { allocate, call, defer, heap, invoke, scoped } from "./runtime.js";
import { HeldShape, HeldShape3, adopt } from "./shape.js";
import { Polygon } from "./shapes.js";
import type { Voxels } from "./terrain.js";
import type { TileMap } from "./tile_map.js";
import type * as T from "./types.js";

function isFlat(terrain: unknown): boolean {
  if (terrain instanceof HeldShape || terrain instanceof HeldShape3) return terrain.dimensions === 2;
  throw wrongType("terrain", "a Mask, a TileMap or Voxels", terrain);
}

/** The pieces that nothing holds. */
export function findIslands(terrain: Mask | TileMap, options?: T.IslandOptions): T.Island[];
export function findIslands(terrain: Voxels, options?: T.Island3Options): T.Island3[];
export function findIslands(terrain: Mask | TileMap | Voxels, options: object = {}): T.Island[] | T.Island3[] {
  return scoped(() =>
    isFlat(terrain)
      ? records(L.island, "find_islands", terrain.reading(), put(L.islandOptions, options, "options"))
      : records(L.island3, "find_islands3", terrain.reading(), put(L.island3Options, options, "options")),
  );
}

/** Calls a C function that ends in a pose and a new shape. @internal */
export function takeWith<Part>(
  owner: { edit(name: string, describe: Words): void },
  name: string,
  dimensions: 2 | 3,
  describe: Words,
): Part {
  return scoped(() => {
    const [layout, shape, destroy] =
      dimensions === 2 ? [L.pose, F.shape, "shape_destroy"] : [L.pose3, F.shape3, "shape3_destroy"];
    const pose = allocate(layout.size),
      made = allocate(4);
    owner.edit(name, () => [...describe(), pose, made]);
    defer(() => invoke(destroy, u32.read(heap(), made)));
    return { shape: shape.read(heap(), made), ...layout.read(heap(), pose) } as Part;
  });
}

/** Empties the piece that holds a solid cell, and gives it as a shape, placed where it was. */
export function takeIsland(terrain: Mask | TileMap, cell: T.Vec2, layer?: number): Required<T.Part>;
export function takeIsland(terrain: Voxels, cell: T.Vec3): Required<T.Part3>;
export function takeIsland(terrain: Mask | TileMap | Voxels, cell: T.Vec2, layer = 0): T.Part | T.Part3 {
  return isFlat(terrain)
    ? takeWith(terrain, "take_island", 2, () => [put(L.cell, cell, "cell"), whole(layer, "layer")])
    : takeWith(terrain, "take_island3", 3, () => [put(L.cell3, cell as T.Vec3, "cell")]);
}

/** A polygon, with its holes, for each piece of a mask. No outline strays by more than `maxError` pixels. */
export function traceOutlines(mask: Mask, maxError = 0): Polygon[] {
  if (!(mask instanceof Mask)) throw wrongType("mask", "a Mask", mask);
  return scoped(() => {
    const given = [mask.reading(), real(maxError, "maxError")];
    // With no room at first, no handle is made twice.
    const polygons = outAll(4, (...room) => call("trace_outlines", ...given, ...room), 0);
    return readAll(u32, ...polygons).map((polygon) => adopt(Polygon, polygon));
  });
}
