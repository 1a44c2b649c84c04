import {
  currentVersion,
  KNOWLEDGE_FOLDER,
  knowledgeScopes,
  known,
  NO_SKILLS,
  SKILLS,
  SKILLS_FOLDER,
  type Member,
  type Mission,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import type { Blobs } from '../ports/blobs.js';
import type { Attachment } from '../ports/workspaces.js';
import { knowledgeFiles } from './knowledge-files.js';

/** The original knowledge files and the skills that these members have. A mission's file hides a team's of that name. */
export async function attachmentsFor(
  mission: Mission,
  members: Pick<Member, 'modes' | 'skills'>[],
  { aggregates, blobs }: { aggregates: Aggregates; blobs: Blobs },
): Promise<Attachment[]> {
  const attach = (path: string, owner: string, blob: string): [string, Attachment] => [
    path,
    { path, version: blob, read: async () => known(await blobs.get(owner, blob), `the blob ${blob}`) },
  ];
  const names = members.flatMap(({ skills = [] }) => skills);
  const [files, skills = NO_SKILLS] = await Promise.all([
    members.some(({ modes }) => modes.rag) ? knowledgeFiles(aggregates, knowledgeScopes(mission)) : [],
    names.length > 0 ? aggregates.skills.load(SKILLS) : undefined,
  ]);
  const all = [
    ...files.toReversed().map(({ name, owner, blob }) => attach(`${KNOWLEDGE_FOLDER}/${name}`, owner, blob)),
    ...names.flatMap((name) =>
      (currentVersion(skills, name)?.files ?? []).map(({ path, blob }) =>
        attach(`${SKILLS_FOLDER}/${name}/${path}`, SKILLS.ownerId, blob),
      ),
    ),
  ];
  return [...new Map(all).values()];
}
