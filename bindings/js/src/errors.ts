import { STATUS_CODES, type StatusCode } from "./generated_types.js";

/** `closed` is use after close(), and `busy` is a change made from a callback of the same object. */
export type ErrorCode = StatusCode | "closed" | "busy";

/** The call that threw it changed nothing. Values of the wrong type give a TypeError instead. */
export class CaromError extends Error {
  override readonly name = "CaromError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** @internal */
export function errorOf(status: number, message: string): CaromError {
  return new CaromError(STATUS_CODES[status - 1], message);
}

/** @internal */
export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  const isObject = value !== null && (typeof value === "object" || typeof value === "function");
  const shown = isObject ? value.constructor?.name : typeof value === "string" ? JSON.stringify(value) : String(value);
  return new TypeError(`${name} must be ${wanted}, not ${shown}`);
}
