import { type Code, flatten, list, unsigned } from "./encoding.js";
import { i32 } from "./instructions.js";

export const VALUE_TYPES = { i32: 0x7f, i64: 0x7e, v128: 0x7b } as const;
const [LOOP, IF, ELSE, END, BRANCH_IF, NO_RESULT] = [0x03, 0x04, 0x05, 0x0b, 0x0d, 0x40];

/** Unless it is a parameter, it starts as zero. */
export interface Local {
  readonly get: Code;
  set(value: Code): void;
}

/** An i32 local, and what each turn of a loop adds to it. */
export type Stride = readonly [pointer: Local, step: number];

/** The body of a function that takes i32 parameters and returns nothing. */
export class FunctionBuilder {
  readonly parameters: readonly Local[];
  private readonly types: number[] = [];
  private readonly bytes: number[] = [];

  constructor(parameterCount = 0) {
    this.parameters = Array.from({ length: parameterCount }, (_, index) => this.localAt(index));
  }

  emit(code: Code): void {
    flatten(code, this.bytes);
  }

  local(type: keyof typeof VALUE_TYPES): Local {
    return this.localAt(this.parameters.length + this.types.push(VALUE_TYPES[type]) - 1);
  }

  variable(initial: Code): Local {
    const local = this.local("v128");
    local.set(initial);
    return local;
  }

  /** Computes a vector now, so that the result can be used many times. */
  bind(value: Code): Code {
    return this.variable(value).get;
  }

  when(condition: Code, body: () => void, otherwise?: () => void): void {
    this.emit([condition, IF, NO_RESULT]);
    body();
    if (otherwise) this.emit(ELSE);
    otherwise?.();
    this.emit(END);
  }

  /** Runs `body` `count` times, moving the pointers after each. They end where they began. */
  repeat(count: number, strides: readonly Stride[], body: () => void): void {
    if (count <= 0) return;
    if (count === 1) return body();
    const move = (turns: number): void => {
      for (const [pointer, step] of strides)
        if (step !== 0) pointer.set(i32.add(pointer.get, i32.constant(step * turns)));
    };
    const remaining = this.local("i32");
    remaining.set(i32.constant(count));
    this.emit([LOOP, NO_RESULT]);
    body();
    move(1);
    remaining.set(i32.add(remaining.get, i32.constant(-1)));
    this.emit([remaining.get, BRANCH_IF, 0, END]);
    move(-count);
  }

  repeatWhile(condition: Code, body: () => void): void {
    this.when(condition, () => {
      this.emit([LOOP, NO_RESULT]);
      body();
      this.emit([condition, BRANCH_IF, 0, END]);
    });
  }

  encode(): Code {
    const locals = flatten(list(this.types.map((type) => [1, type])));
    return [unsigned(locals.length + this.bytes.length + 1), locals, this.bytes, END];
  }

  private localAt(position: number): Local {
    const index = unsigned(position);
    return { get: [0x20, index], set: (value) => this.emit([value, 0x21, index]) };
  }
}
