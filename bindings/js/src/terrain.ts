// Height fields and voxels.
import { bytesAt, putBytes, putFloats } from "./arrays.js";
import { answer, outAll, put, u32, whole } from "./codecs.js";
import { type Files, layOut, needFiles } from "./files.js";
import { HeightFieldCalls } from "./generated_height_field.js";
import { cell3, heightFieldOptions, heightImageOptions, vec3 } from "./generated_layouts.js";
import { VoxelsCalls } from "./generated_voxels.js";
import { infoOf3 } from "./placing.js";
import { allocate, call, scoped } from "./runtime.js";
import { type HeldShape3, adopt } from "./shape.js";
import { newSolid } from "./shapes3.js";
import type { Bytes, Floats, HeightFieldOptions, HeightImageOptions, Vec2, Vec3 } from "./types.js";

/** For a C function that takes the shape, where a block starts, its `sides` but the last, and room for it. */
function readBlock(
  shape: HeldShape3,
  name: string,
  itemSize: number,
  start: () => number[],
  sides: Record<string, number>,
): ArrayBuffer {
  return scoped(() => {
    const lengths = Object.entries(sides).map(([side, length]) => whole(length, side)),
      count = lengths.reduce((a, b) => a * b),
      address = allocate(itemSize * count);
    call(name, shape.reading(), ...start(), ...lengths.slice(0, -1), address, count);
    return bytesAt(address, itemSize * count);
  });
}

const from = (column: number, row: number) => (): number[] => [whole(column, "column"), whole(row, "row")];

/** Ground, with all that lies under it inside. */
export class HeightField extends HeightFieldCalls {
  /** Rows of `columns` samples toward +x, which run toward +z. -Infinity makes holes of the cells round it. */
  constructor(columns: number, heights: Floats, options: HeightFieldOptions = {}) {
    super(
      newSolid("height_field_from_heights", () => [
        whole(columns, "columns"),
        ...putFloats(heights, 1, "heights"),
        put(heightFieldOptions, options, "options"),
      ]),
    );
  }

  get columns(): number {
    return infoOf3(this).columns;
  }

  get rows(): number {
    return infoOf3(this).rows;
  }

  /** Along x and along z. */
  get cellSize(): Vec2 {
    const { x, z } = infoOf3(this).cellSize;
    return { x, y: z };
  }

  copy(): HeightField {
    return adopt(HeightField, this.make());
  }

  /** A block of samples, row by row. */
  readHeights(column: number, row: number, width: number, rows: number): Float32Array {
    return new Float32Array(readBlock(this, "height_field_read_heights", 4, from(column, row), { width, rows }));
  }

  /** The tags of a block of cells, row by row. */
  readCellTags(column: number, row: number, width: number, rows: number): Uint8Array {
    return new Uint8Array(readBlock(this, "height_field_read_cell_tags", 1, from(column, row), { width, rows }));
  }
}

function readField(name: string, source: () => number[], options: HeightImageOptions): HeightField {
  needFiles();
  return scoped(() => adopt(HeightField, answer(u32, name, ...source(), put(heightImageOptions, options, "options"))));
}

/** Reads a grey PNG, with all of its 16 bits if it has them. A pixel that is less than half opaque is a hole. */
export function decodePngHeightField(png: Bytes, options: HeightImageOptions = {}): HeightField {
  return readField("decode_png_height_field", () => putBytes(png, "png"), options);
}

/** The same, from among files as the other loaders take them. */
export function loadPngHeightField(path: string, files: Files, options: HeightImageOptions = {}): HeightField {
  return readField("load_png_height_field", () => [layOut(path, files)], options);
}

/** A grid of cells with no set size. 0 is an empty cell; any other number is solid, and is the tag that hits report. */
export class Voxels extends VoxelsCalls {
  constructor(cellSize: Vec3) {
    super(newSolid("voxels_create", () => [put(vec3, cellSize, "cellSize"), 0]));
  }

  get cellSize(): Vec3 {
    return infoOf3(this).cellSize;
  }

  get solidCount(): number {
    return infoOf3(this).solidCount;
  }

  /** The least x, y and z of any solid cell. */
  get firstCell(): Vec3 {
    return infoOf3(this).firstCell;
  }

  get lastCell(): Vec3 {
    return infoOf3(this).lastCell;
  }

  /** The x, y and z of the first cell of each chunk, 16 cells a side, that has a solid one. */
  get chunks(): Int32Array {
    return scoped(() => {
      const [address, count] = outAll(cell3.size, (...room) => call("voxels_chunks", this.reading(), ...room));
      return new Int32Array(bytesAt(address, cell3.size * count));
    });
  }

  copy(): Voxels {
    return adopt(Voxels, this.make());
  }

  /** Rows of `width` toward +x, `depth` rows toward +z to a layer, and layers toward +y. */
  readVoxels(first: Vec3, width: number, depth: number, layers: number): Uint16Array {
    return new Uint16Array(
      readBlock(this, "voxels_read_voxels", 2, () => [put(cell3, first, "first")], { width, depth, layers }),
    );
  }
}
