import { z } from 'zod';

export type Risk = 'low' | 'medium' | 'high' | 'critical';
export type Safety = 'standard' | 'strict';

export const ruleSchema = z.strictObject({
  effect: z.enum(['allow', 'ask', 'deny']),
  /** A tool's name, or `edit` for every tool that can change files. `*` stands for any text. */
  tool: z.string().min(1).max(200),
  /** Matched against the call's command or path. */
  pattern: z.string().min(1).max(1000).optional(),
});
export type Rule = z.infer<typeof ruleSchema>;

export interface Action {
  tool: string;
  risk: Risk;
  edits: boolean;
  /** The command or the path. */
  subject?: string;
}

/** A plain scan rather than a regular expression, whose backtracking a model's long command could set off. */
function matches(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

/** A shell reads a run of blanks, or a line that goes on after a backslash, as it reads one space. */
const evenlySpaced = (text: string): string => text.replaceAll('\\\n', '').replace(/[ \t]+/g, ' ');

function applies(rule: Rule, action: Action): boolean {
  if (!(rule.tool === 'edit' ? action.edits : matches(rule.tool, action.tool))) return false;
  if (rule.pattern === undefined) return true;
  const pattern = evenlySpaced(rule.pattern);
  const subject = evenlySpaced(action.subject ?? '');
  const parts = subject
    .split(/[;&|\n`()]+/)
    .map((part) => part.trim())
    .filter((part) => part !== '');
  // A chain of commands is allowed only if every link is, and is held if any link is.
  return rule.effect === 'allow'
    ? parts.length > 0 && parts.every((part) => matches(pattern, part))
    : [subject, ...parts].some((part) => matches(pattern, part));
}

/**
 * `chain` holds the rules of the agent and of each agent above it that spawned it. Any of them can forbid
 * or hold an action, and it takes all of them to allow a risky one, so nobody gains rights by being spawned.
 */
export function permissionFor(action: Action, chain: readonly Rule[][], safety: Safety): Rule['effect'] {
  const says = (rules: Rule[], effect: Rule['effect']): boolean =>
    rules.some((rule) => rule.effect === effect && applies(rule, action));
  if (chain.some((rules) => says(rules, 'deny'))) return 'deny';
  if (action.risk === 'critical' || chain.some((rules) => says(rules, 'ask'))) return 'ask';
  if (action.risk === 'high' && safety === 'strict') {
    return chain.every((rules) => says(rules, 'allow')) ? 'allow' : 'ask';
  }
  return 'allow';
}
