import { bytesAt, putIntegers, putItems } from "./arrays.js";
import { answer, put, record, u32, whole } from "./codecs.js";
import { cell, tile, tileLayer, tileObject } from "./generated_layouts.js";
import { TileMapCalls } from "./generated_tile_map.js";
import { infoOf } from "./placing.js";
import { allocate, call, scoped } from "./runtime.js";
import { adopt } from "./shape.js";
import type { Integers, Rect, Tile, TileLayer, Vec2 } from "./types.js";

/** The last arguments of the C calls that set cells. @internal */
export function putCells(layer: number, first: Vec2, width: number, tiles: Integers): number[] {
  return [
    whole(layer, "layer"),
    put(cell, first, "first"),
    whole(width, "width"),
    ...putIntegers(Uint16Array, tiles, 1, "tiles"),
  ];
}

/** Layers of cells, as one shape. Its first tile is number 1, and 0 is an empty cell. */
export class TileMap extends TileMapCalls {
  constructor(layers: readonly TileLayer[], tiles: readonly Tile[]) {
    super(
      scoped(() =>
        answer(u32, "tile_map_create", ...putItems(tileLayer, layers, "layers"), ...putItems(tile, tiles, "tiles"), 0),
      ),
    );
  }

  get layers(): Required<TileLayer>[] {
    return Array.from({ length: infoOf(this).layerCount }, (_, index) =>
      scoped(() => {
        const map = this.reading(),
          layer = record(tileLayer, "tile_map_get_layer", map, index);
        return {
          ...layer,
          objects: Array.from(layer.objects, (_, i) => answer(tileObject, "tile_map_get_object", map, index, i)),
        };
      }),
    );
  }

  /** Tile number n is at index n - 1. */
  get tiles(): Required<Tile>[] {
    return Array.from({ length: infoOf(this).tileCount }, (_, i) =>
      scoped(() => record(tile, "tile_map_get_tile", this.reading(), i + 1)),
    );
  }

  copy(): TileMap {
    return adopt(TileMap, this.make());
  }

  tileAt(layer: number, at: Vec2): number {
    return this.tilesIn(layer, { x: at.x, y: at.y, width: 1, height: 1 })[0];
  }

  /** Row by row. */
  tilesIn(layer: number, block: Rect): Uint16Array {
    const width = whole(block.width, "width"),
      count = width * whole(block.height, "height");
    return scoped(() => {
      const address = allocate(2 * count);
      call(
        "tile_map_get_cells",
        this.reading(),
        whole(layer, "layer"),
        put(cell, block, "block"),
        width,
        address,
        count,
      );
      return new Uint16Array(bytesAt(address, 2 * count));
    });
  }

  setTile(layer: number, at: Vec2, tile: number): void {
    this.setTiles(layer, at, 1, [tile]);
  }

  setTiles(layer: number, first: Vec2, width: number, tiles: Integers): void {
    this.edit("tile_map_set_cells", () => putCells(layer, first, width, tiles));
  }
}
