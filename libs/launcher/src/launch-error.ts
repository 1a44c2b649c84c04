/** `bad-setting` is the user's input; `interrupted` is a start that was told to stop. */
export type LaunchFailure = 'already-running' | 'bad-setting' | 'interrupted' | 'failed';

/** A failure whose message is written for the user, to be shown without a stack trace. */
export class LaunchError extends Error {
  constructor(
    readonly code: LaunchFailure,
    message: string,
  ) {
    super(message);
  }
}
