import { loadMesh } from "carom";

export const { triangleCount } = loadMesh("a.obj", { "a.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" }).mesh;
