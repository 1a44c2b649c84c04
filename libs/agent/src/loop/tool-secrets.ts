import { WorkspaceError, type Workspace } from '#core';
import { MASK, type Masker } from '#domain';
import { ToolError } from '../tools/tool.js';

const EXPLANATION =
  '[Each [secret:…] hides a secret. Editing or rewriting the file that holds it keeps the real value, if you copy the mask as it is.]';
/** The arguments that become a file's text, or are looked for in it. */
const FILE_TEXTS: Partial<Record<string, string[]>> = { write_file: ['content'], edit_file: ['old', 'new'] };

export function maskedOutput(output: string, secrets: Masker): string {
  const masked = secrets.mask(output);
  return masked === output ? output : `${masked}\n${EXPLANATION}`;
}

/**
 * Puts back what the model was not shown. The values come from the very file that is written and from nowhere
 * else, so any runner can do it, and no mask is a way to fetch a secret of the stack's.
 */
export async function unmasked(
  tool: string,
  args: unknown,
  workspace: Workspace,
  secrets: Masker,
): Promise<unknown> {
  const given = args as Partial<Record<string, string>>;
  const inCommand = tool === 'run_command' ? given.command?.match(MASK)?.[0] : undefined;
  if (inCommand !== undefined)
    throw new ToolError(
      `The command did not run: ${inCommand} only stands for a secret. Have the command read the value from the file that holds it.`,
    );
  const fields = FILE_TEXTS[tool]?.filter((name) => given[name]?.match(MASK)) ?? [];
  if (fields.length === 0) return args;
  const { path = '' } = given;
  const bytes = await workspace.readFile(path).catch((error: unknown) => {
    if (error instanceof WorkspaceError && error.code === 'notFound') return new Uint8Array();
    throw error;
  });
  const text = new TextDecoder().decode(bytes);
  const found = new Map<string, string>();
  secrets.mask(text, found);
  const restore = (mask: string): string => {
    const value = found.get(mask) ?? (text.includes(mask) ? mask : undefined);
    if (value !== undefined) return value;
    throw new ToolError(
      `Nothing was changed: ${mask} stands for a secret that ${path} does not hold. To move a secret, use a command such as cp or grep. To mention one, say where it is.`,
    );
  };
  return {
    ...given,
    ...Object.fromEntries(fields.map((name) => [name, given[name]?.replace(MASK, restore)])),
  };
}
