export * from "./module_packed.js";
