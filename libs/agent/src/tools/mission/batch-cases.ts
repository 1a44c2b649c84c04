import picomatch from 'picomatch';
import { DocumentError } from '#core';
import { describePlace, KNOWLEDGE_FOLDER, type Case, type PlanInput } from '#domain';
import { ToolError } from '../tool.js';
import type { MissionToolContext } from './mission-tool.js';

async function rowsOf(path: string, { workspace, reader, signal }: MissionToolContext): Promise<Case[]> {
  const file = { name: path.split('/').at(-1) ?? '', content: await workspace.readFile(path), byRow: true };
  const { passages } = await reader.read(file, { signal }).catch((error: unknown) => {
    throw error instanceof DocumentError ? new ToolError(`${path}: ${error.message}`) : error;
  });
  return passages.map(({ text, place }, index) => ({
    label: describePlace(place) || `row ${index + 1}`,
    text,
  }));
}

async function filesOf(glob: string, { workspace }: MissionToolContext): Promise<Case[]> {
  const pattern = glob.replace(/^(\/workspace\/|\.\/)|\/+$/g, '') || '**';
  const matches = picomatch([pattern, `${pattern}/**`]);
  const files = (await workspace.listFiles('.')).filter((path) => matches(path));
  if (files.length === 0)
    throw new ToolError(
      `No file of the workspace matches ${glob}. Those in ${KNOWLEDGE_FOLDER}/ can only give rows.`,
    );
  return files.map((path) => ({ label: path, text: `The file ${JSON.stringify(path)}` }));
}

/** The engine reads the cases, so that no model has to list them. */
export function casesIn(
  { rows, files }: PlanInput['cases'] = {},
  context: MissionToolContext,
): Promise<Case[]> | undefined {
  if (rows && files) throw new ToolError('Give cases by rows or by files, not both.');
  return rows ? rowsOf(rows, context) : files ? filesOf(files, context) : undefined;
}
