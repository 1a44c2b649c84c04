import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { MusterlogError, progressOf } from '#client';
import { missionId } from './mission-view.js';
import { READS, tool } from './tool.js';

/** Clients refuse or cut a result that is much longer. */
const PAGE_CHARACTERS = 40_000;
const LISTED_FILES = 200;
const BINARY_MIB = 5;

const offset = z.number().int().min(0).default(0).describe('The `nextOffset` of the page before.');

/** Pages never part the two halves of a character, so that they join to the whole text. */
function pageOf(text: string, from: number): { text: string; nextOffset: number | null } {
  let end = from + PAGE_CHARACTERS;
  if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end -= 1;
  return { text: text.slice(from, end), nextOffset: end < text.length ? end : null };
}

export const collectResult = tool({
  name: 'collect_result',
  description:
    "Gives a mission's deliverable, whether it was verified, and the files that it changed. Read those with read_result_file.",
  input: z.strictObject({ mission: missionId, offset }),
  annotations: READS,
  async run({ mission: id, offset }, { client, signal }) {
    const mission = await client.missions.get(id, { signal });
    const { result, status, reason, criteria, usage } = mission;
    if (!result) throw new MusterlogError('NOT_FOUND', `There is no result. ${progressOf(mission)}`);
    const files = await Array.fromAsync(client.missions.changedFiles(id, { signal }));
    const { text: deliverable, nextOffset } = pageOf(result.text, offset);
    return {
      ...{ mission: id, status, reason, verification: result.verification, deliverable, nextOffset },
      criteria: criteria.map(({ text, met }) => ({ text, met })),
      files: files.slice(0, LISTED_FILES),
      moreFiles: Math.max(0, files.length - LISTED_FILES),
      spentUsd: usage.usd,
    };
  },
});

export const readFile = tool({
  name: 'read_result_file',
  description:
    "Reads one file of a mission's result. With no path, gives all of its changes as a patch for `git apply`.",
  input: z.strictObject({ mission: missionId, path: z.string().optional(), offset }),
  annotations: READS,
  async run({ mission, path, offset }, { client, signal }) {
    const content =
      path === undefined
        ? (await client.missions.patch(mission, { signal })).patch
        : await client.missions.file(mission, path, { signal });
    if (isUtf8(content) && !content.includes(0)) return pageOf(content.toString(), offset);
    if (content.length > BINARY_MIB * 2 ** 20)
      throw new MusterlogError(
        'TOO_LARGE',
        `It is no text, and is over ${BINARY_MIB} MiB. Your user can get it with \`musterlog download ${mission}\`.`,
      );
    const uri = `musterlog://missions/${mission}/${encodeURIComponent(path ?? 'changes.patch')}`;
    return [
      {
        type: 'resource',
        resource: { uri, mimeType: 'application/octet-stream', blob: content.toString('base64') },
      },
    ];
  },
});
