// What embed.py writes.
export { default as create } from "./module.js";
export const size: number;
export const packed: string;
