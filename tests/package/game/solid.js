// 2D and 3D, with no files. tour.js and makers.js come from the package's own tests.
import { init } from "carom";

import { tour } from "./tour.js";

export const play = () => init().then(() => tour({}));
