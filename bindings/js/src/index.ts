// Carom: collision detection for games. Calls mean what their C++ namesakes do.
export { BallSimulation } from "./balls.js";
export * from "./collide.js";
export type { Drawer } from "./drawer.js";
export { CaromError, type ErrorCode } from "./errors.js";
export type { Files } from "./files.js";
export {
  type LoadedMap,
  type MapChoice,
  type MapItem,
  type MapLayer,
  type MapOptions,
  type Properties,
  type Property,
  loadMap,
} from "./maps.js";
export { Mask, type MaskOptions } from "./mask.js";
export { type MeshTag, type Model, decodeMesh, loadMesh } from "./models.js";
export { init } from "./runtime.js";
export { type Scene, type SceneGroup, loadScene, loadScene3, saveScene } from "./scenes.js";
export type { Shape, Shape3 } from "./shape.js";
export { Box, Capsule, Chain, Circle, Compound, Polygon, Segment } from "./shapes.js";
export { Box3, Capsule3, Mesh, Sphere, quatAbout } from "./shapes3.js";
export { Snapshot } from "./snapshot.js";
export type { Lists, Table } from "./table.js";
export { TileMap } from "./tile_map.js";
export type * from "./types.js";
export { type NearestOptions, World } from "./world.js";
export { World3 } from "./world3.js";
export { indexOf } from "./world_base.js";
