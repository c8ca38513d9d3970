import { bytesAt, putIntegers } from "./arrays.js";
import { answer, counted, pointer, put, putAll, record, settings, u32, u53, whole } from "./codecs.js";
import { angle, cell, roles, vec2 } from "./layouts.js";
import { allocate, call, heap, scoped } from "./runtime.js";
import { HeldShape, type Shape, adopt } from "./shape.js";
import { infoOf } from "./shape_info.js";
import { lendShape, mapObject, openers } from "./shape_layouts.js";
import type { Integers, Rect, Tile, TileLayer, Vec2 } from "./types.js";

const shapeOrNone = pointer(
  (lent) => (lent ? openers.shape(lent) : null),
  (shape: Shape | null, name) => (shape === null ? 0 : lendShape(shape, name)),
);
const tile = settings<Required<Tile>, Tile>("tile", {
  roles,
  userData: u53,
  shape: shapeOrNone,
  position: vec2,
  angle,
  oneWay: vec2,
});
const layer = settings<Required<TileLayer>, TileLayer>("tile_layer", {
  roles,
  columnStep: vec2,
  rowStep: vec2,
  origin: vec2,
  oddColumnShift: vec2,
  oddRowShift: vec2,
  objects: counted(mapObject),
});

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
export class TileMap extends HeldShape {
  constructor(layers: readonly TileLayer[], tiles: readonly Tile[]) {
    super(
      scoped(() =>
        answer(
          u32,
          "tile_map_create",
          putAll(layer, layers, "layers"),
          layers.length,
          putAll(tile, tiles, "tiles"),
          tiles.length,
          0,
        ),
      ),
    );
  }

  get layers(): Required<TileLayer>[] {
    return Array.from({ length: infoOf(this).layers }, (_, index) =>
      scoped(() => {
        const map = this.handle.read(),
          address = allocate(layer.size);
        call("tile_map_get_layer", map, index, address, layer.size);
        const objects = Array.from({ length: u32.read(heap(), address + layer.size - 4) }, (_, i) =>
          answer(mapObject, "tile_map_get_object", map, index, i),
        );
        return { ...layer.read(heap(), address), objects };
      }),
    );
  }

  /** Tile number n is at index n - 1. */
  get tiles(): Required<Tile>[] {
    return Array.from({ length: infoOf(this).tiles }, (_, i) =>
      scoped(() => record(tile, "tile_map_get_tile", this.handle.read(), i + 1)),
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
        this.handle.read(),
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
    scoped(() => call("tile_map_set_cells", this.handle.write(), ...putCells(layer, first, width, tiles)));
  }

  cornerOf(layer: number, at: Vec2): Vec2 {
    return scoped(() =>
      answer(vec2, "tile_map_corner_of", this.handle.read(), whole(layer, "layer"), put(cell, at, "cell")),
    );
  }

  cellAt(layer: number, point: Vec2): Vec2 {
    return scoped(() =>
      answer(cell, "tile_map_cell_at", this.handle.read(), whole(layer, "layer"), put(vec2, point, "point")),
    );
  }
}
