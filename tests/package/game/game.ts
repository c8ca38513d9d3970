// Uses the installed package and its types, and succeeds only if it gives the right answers.
import { Circle, type Contact, World, init } from "carom";
import { type ThreeGeometry, meshFromGeometry } from "carom/three";

await init();
const world = new World();
world.addMany(Array.from({ length: 1000 }, (_, i) => ({ shape: new Circle(2), position: { x: 3 * i, y: 0 } })));
world.detect();
const contacts: Contact[] = [...world.contacts];
if (contacts.length !== 999 || contacts[0].depth !== 1) throw new Error("the contacts are wrong");

const position = { count: 3, getX: (i: number) => i & 1, getY: (i: number) => i >> 1, getZ: () => 0 };
const geometry: ThreeGeometry = { attributes: { position }, index: null, drawRange: { start: 0, count: Infinity } };
if (meshFromGeometry(geometry).triangleCount !== 1) throw new Error("the mesh is wrong");
