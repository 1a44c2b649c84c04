import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import type { CommandResult } from '#core';
import { defineTool } from '../tool.js';
import { count } from './file-text.js';

const DEFAULT_SECONDS = 120;
const MAX_SECONDS = 1800;

function outcome({ exitCode, timedOut }: CommandResult, seconds: number, most: number): string {
  if (timedOut) {
    const advice = `If it only needs longer, raise timeoutSeconds (${most} at most).`;
    return `The command timed out after ${count(seconds, 'second')} and was killed. ${advice}`;
  }
  if (exitCode === null) return 'The command was killed before it finished.';
  return `The command ${exitCode === 0 ? 'succeeded' : 'failed'}: exit code ${exitCode}.`;
}

export const runCommand = defineTool({
  name: 'run_command',
  description: [
    "Runs a bash command in the workspace's root, and gives its exit code and output.",
    'Each call is a new shell: files last, but cd, variables and background processes do not, so start a',
    'server and use it in one command. There is no input, so nothing can ask a question. There is no',
    'network, but for hosts that the user allowed, and the workspace has no git history. What you create',
    'in the workspace becomes part of your work unless .gitignore excludes it: put scratch files in',
    '$TMPDIR. Of long output you get the start and the end.',
  ].join(' '),
  schema: z.object({
    command: z.string().min(1).describe('The command line, or a script of several lines.'),
    timeoutSeconds: z
      .int()
      .min(1)
      .max(MAX_SECONDS)
      .optional()
      .describe(
        `The command is killed after this long. ${DEFAULT_SECONDS} unless the team has set another time.`,
      ),
  }),
  risk: 'medium',
  unsafeToRepeat: true,
  changesWorkspace: true,
  evidence: 'executed',
  failed: (output) => !output.startsWith('The command succeeded'),
  async run({ command, timeoutSeconds: asked }, { workspace, signal, commandSeconds }) {
    const timeoutSeconds = Math.min(
      asked ?? commandSeconds ?? DEFAULT_SECONDS,
      commandSeconds ?? MAX_SECONDS,
    );
    const result = await workspace.run(command, { timeoutMs: timeoutSeconds * 1000, signal });
    const output = stripVTControlCharacters(result.output).trimEnd();
    // The outcome comes first, where nothing that the command prints can pass for it.
    return `${outcome(result, timeoutSeconds, commandSeconds ?? MAX_SECONDS)}\n${output ? `Output:\n${output}` : 'It printed nothing.'}`;
  },
});
