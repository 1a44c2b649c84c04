/** Checks that the engine makes itself. One is written as `@NAME ARGUMENTS` wherever a check's command may stand. */
export const BUILT_IN_CHECKS = ['citations', 'document', 'tests', 'risks', 'summary', 'recheck'] as const;
export type BuiltInCheckName = (typeof BUILT_IN_CHECKS)[number];

export const CHECK_NAMES = BUILT_IN_CHECKS.map((name) => `@${name}`).join(', ');

/** Undefined for a shell command. Arguments are split at blanks, but for those in quotes. */
export function builtInCheck(check: string): { name: BuiltInCheckName; args: string[] } | undefined {
  const [, word, rest = ''] = /^@(\w+)(\s.*)?$/s.exec(check) ?? [];
  const name = BUILT_IN_CHECKS.find((known) => known === word);
  const words = rest.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return name && { name, args: words.map((quoted) => quoted.replace(/"([^"]*)"|'([^']*)'/g, '$1$2')) };
}
