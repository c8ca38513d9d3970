// "carom/files": has init() load the file loaders, even where a bundler sees no use of them.
import { WITH_FILES, settleOn } from "./runtime.js";

export * from "./index.js";

settleOn(WITH_FILES);
