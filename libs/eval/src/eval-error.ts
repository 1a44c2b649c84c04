/** The suite, the options or the settings are at fault, and the message says how to put that right. */
export class EvalError extends Error {}
