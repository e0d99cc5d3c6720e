/** The step is valid but beyond the compiler, so it runs eagerly. The message completes "because …". */
export class CannotCompile extends Error {}
