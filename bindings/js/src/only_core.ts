// "carom/core": has init() load only the 2D core, where there is no bundler to see that no more is used.
import { CORE, settleOn } from "./runtime.js";

export * from "./index.js";

settleOn(CORE);
