import { PublishingError } from '#core';

const MARK = /^fx\s*:\s*=?\s*/i;
/** What reaches other programs, files or the network when the workbook is opened. */
const REACHES_OUT =
  /[|[\\]|\b(?:WEBSERVICE|FILTERXML|HYPERLINK|IMAGE|DDE|RTD|CALL|EXEC|REGISTER(?:\.ID)?|INDIRECT|IMPORT\w+)\s*\(/i;

/** The formula that a piece of inline code marks, as `fx: SUM(B2:B4)` does, without any `=`. */
export function markedFormula(code: string, where: string): string | undefined {
  if (!MARK.test(code)) return undefined;
  const formula = code.replace(MARK, '').trim();
  const refusal = (fault: string): PublishingError =>
    new PublishingError(`The formula "${formula}" at ${where} ${fault}.`);
  const bare = formula.replace(/"[^"]*"|'[^'[\\/]*'/g, '0');
  if (REACHES_OUT.test(bare)) throw refusal('could reach outside the workbook, which is not allowed');
  if (/;/.test(bare.replace(/\{[^}]*\}/g, ''))) throw refusal('must have commas between its arguments');
  let depth = 0;
  for (const character of bare) {
    depth += Number(character === '(') - Number(character === ')');
    if (depth < 0) break;
  }
  if (depth !== 0 || /["']|^$|[-+*/^&=<>,]$/.test(bare))
    throw refusal('is incomplete: see to its brackets, quotes and operators');
  return formula;
}
