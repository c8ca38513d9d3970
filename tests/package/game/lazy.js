// A game that meets its first loader long after init(), in a script that it loads only then.
import { init } from "carom";

export const play = () => init().then(async () => (await import("./level.js")).triangleCount);
