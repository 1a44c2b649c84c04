/** Longer lines are minified code or data. The cut also bounds the time that a pattern takes. */
const MAX_LINE = 500;
// eslint-disable-next-line no-control-regex -- these are a terminal's codes
const TERMINAL_CODE = /\x1b\[[\d;?]*[A-Za-z]/g;

/** A command's output as a terminal would leave it: without colours, and without what was written over. */
export function logLines(output: string): string[] {
  return output
    .replace(TERMINAL_CODE, '')
    .split('\n')
    .map((line) => line.trimEnd())
    .map((line) => line.slice(line.lastIndexOf('\r') + 1))
    .map((line) => (line.length > MAX_LINE ? `${line.slice(0, MAX_LINE).toWellFormed()}…` : line));
}
