import path from 'node:path';
import type { CheckSubject } from '../built-in-check.js';
import type { Report } from './check-file.js';
import { counted } from './describe-structure.js';
import { fileIfAny } from './file-if-any.js';
import { type Publisher, PublishingError } from './publisher.js';
import { titleKey } from './requirements.js';

/**
 * Undefined where there is none, and was none. Whoever submits could make a section's absence pass by taking it out of the
 * outline, or by deleting the outline, so that is flagged.
 */
export async function readOutline(
  publisher: Publisher,
  subject: CheckSubject,
  name: string,
): Promise<{ sections: string[]; report: Report } | undefined> {
  const { mission, review, workspace, workspaces, signal } = subject;
  const sectionsIn = async (content: Uint8Array | undefined): Promise<string[]> => {
    const headings = content ? (await publisher.inspect({ name, content }, signal)).headings : [];
    return headings.filter(({ level }) => level > 0).map(({ title }) => title);
  };
  const content = await fileIfAny(workspace, name);
  const sections = await sectionsIn(content);
  if (content && sections.length === 0) {
    throw new PublishingError(
      `The outline ${name} names no section. Give each a heading, such as "## Costs".`,
    );
  }
  const kept = new Set(sections.map(titleKey));
  const before = await sectionsIn(
    await workspaces.fileIn(mission.id, review.base, path.posix.normalize(name)),
  );
  const flags = before
    .filter((title) => !kept.has(titleKey(title)))
    .map((title) => `This submission took the section "${title}" out of the outline.`);
  if (!content && flags.length === 0) return undefined;
  return {
    sections,
    report: { name, faults: [], flags, summary: `names ${counted(sections.length, 'section')}` },
  };
}
