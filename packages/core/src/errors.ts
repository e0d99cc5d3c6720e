// A registered symbol, so that errors are recognised across two installed copies of this package.
const MARK: unique symbol = Symbol.for("shiftwise.error");

/** Any failure that Shiftwise foresaw. `code` is stable across releases; `message` is for people. */
export class ShiftwiseError extends Error {
  override readonly name: string = "ShiftwiseError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, MARK, { value: true });
  }
}

/** The caller's data or settings are at fault. The message names the place and the mend. */
export class InputError extends ShiftwiseError {
  override readonly name: string = "InputError";
}

export function isShiftwiseError(error: unknown): error is ShiftwiseError {
  return error instanceof Error && MARK in error;
}

export function isInputError(error: unknown): error is InputError {
  return isShiftwiseError(error) && error.name === "InputError";
}

/** Something that the user should know, but that does not stop the job. */
export interface Warning {
  readonly code: string;
  readonly message: string;
}
