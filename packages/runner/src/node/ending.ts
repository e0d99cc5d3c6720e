import { InputError, isInputError, isShiftwiseError, ShiftwiseError } from "@shiftwise/core";

/** How a job ended, in a form that can leave its thread. Cloning an error would lose its class and its code. */
export interface Ending {
  readonly result?: unknown;
  readonly error?: {
    readonly message: string;
    readonly stack?: string;
    readonly code?: string;
    readonly isInput: boolean;
  };
}

export async function endingOf(work: () => Promise<unknown>): Promise<Ending> {
  try {
    return { result: await work() };
  } catch (thrown) {
    const { message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown));
    return {
      error: {
        message,
        stack,
        code: isShiftwiseError(thrown) ? thrown.code : undefined,
        isInput: isInputError(thrown),
      },
    };
  }
}

export function resultOf({ result, error }: Ending): unknown {
  if (!error) return result;
  const { message, stack, code, isInput } = error;
  if (code === undefined) throw Object.assign(new Error(message), { stack });
  throw new (isInput ? InputError : ShiftwiseError)(code, message);
}
