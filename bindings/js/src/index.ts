// Carom: collision detection for games. Calls mean what their C++ namesakes do.
import "./generated_openers.js";

export { BallSimulation } from "./balls.js";
export * from "./collide.js";
export { findIslands, takeIsland, traceOutlines } from "./destruction.js";
export type { CrowdMove, CrowdOptions, CrowdView } from "./crowd.js";
export type { Drawer, Drawer3 } from "./drawer.js";
export { CaromError, type ErrorCode } from "./errors.js";
export type { Files, ReadFile } from "./files.js";
export * from "./generated_functions.js";
export * from "./generated_shapes.js";
export type { ArtTile, MapArt } from "./map_art.js";
export {
  type LoadedMap,
  type MapChoice,
  type MapItem,
  type MapLayer,
  type MapLevel,
  type MapOptions,
  type Properties,
  type Property,
  listLevels,
  loadMap,
} from "./maps.js";
export { Mask } from "./mask.js";
export { type Model, type ModelNode, type VertexMap, decodeMesh, loadMesh } from "./models.js";
export { init } from "./runtime.js";
export { type Scene, loadScene, loadScene3, saveScene } from "./scenes.js";
export type { Shape, Shape3 } from "./shape.js";
export { Chain, Compound, Polygon } from "./shapes.js";
export { Compound3, Hull, Mesh, quatAbout } from "./shapes3.js";
export { type Difference, type KnownShapes, type ReadOptions, Snapshot, contentHash } from "./snapshot.js";
export type { NearestOptions } from "./spatial_world.js";
export type { Lists, Table } from "./table.js";
export { HeightField, Voxels, decodePngHeightField, loadPngHeightField } from "./terrain.js";
export { TileMap } from "./tile_map.js";
export type * from "./types.js";
export { cross, dot, length, normalise } from "./vectors.js";
export { World } from "./world.js";
export { World3 } from "./world3.js";
export { indexOf } from "./world_base.js";
