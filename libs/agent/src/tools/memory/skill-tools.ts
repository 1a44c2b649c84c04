import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { parseSkill, skillFile, skillText, storeSkill } from '#core';
import {
  currentVersion,
  digest,
  memberOf,
  NO_SKILLS,
  secretInProse,
  SKILL_FILE,
  SKILLS,
  SKILLS_FOLDER,
  type Skills,
} from '#domain';
import { bullets, paragraphs, section } from '../../briefing/markdown.js';
import { missionTool, page, type MissionToolContext } from '../mission/mission-tool.js';
import { ToolError } from '../tool.js';
import { provenanceOf } from './remember.js';

async function skillsOf(context: MissionToolContext): Promise<{ all: Skills; assigned: string[] }> {
  const { skills: assigned = [] } = memberOf(await context.mission(), context.thread.profile.agent);
  return { all: (await context.aggregates.skills.load(SKILLS)) ?? NO_SKILLS, assigned };
}

export const loadSkill = missionTool({
  name: 'load_skill',
  description:
    'Gives the instructions of one of your skills, or another of its files. Load it before work that it fits.',
  schema: z.object({
    name: z.string(),
    file: z.string().optional().describe('A path within the skill, such as references/api.md.'),
    offset: z.int().min(0).optional(),
  }),
  async run({ name, file = SKILL_FILE, offset }, context) {
    const { all, assigned } = await skillsOf(context);
    const skill = assigned.includes(name) ? currentVersion(all, name) : undefined;
    if (!skill) throw new ToolError(`You have no skill "${name}".`);
    const content = await skillFile(context.blobs, skill, file.replace(/^\.\//, ''));
    const folder = `${SKILLS_FOLDER}/${name}`;
    if (file !== SKILL_FILE)
      return isUtf8(content)
        ? page(new TextDecoder().decode(content), offset)
        : `It is not text. Use it at ${folder}/${file}.`;
    const others = skill.files.map(({ path }) => path).filter((path) => path !== SKILL_FILE);
    const files = section(
      `Its other files, which are also in your workspace under ${folder}/`,
      bullets(others),
    );
    return page(paragraphs(parseSkill(content).body, files), offset);
  },
});

export const proposeSkill = missionTool({
  name: 'propose_skill',
  description:
    'Proposes a method that worked here, and will be needed again, as a new skill or as a better version of one of ' +
    'yours. It counts only if the mission is verified, and a Verifier or the user accepts it.',
  schema: z.object({
    name: z.string().trim().describe('Such as release-notes.'),
    description: z.string().describe('What it does, and when to use it.'),
    instructions: z.string().trim().min(1).max(20_000).describe('The whole method, in Markdown.'),
    reason: z.string().trim().min(1).max(2000).describe('What in this mission showed the need.'),
  }),
  async run({ name, description, instructions, reason }, context) {
    const { blobs, aggregates, thread, key } = context;
    const text = paragraphs(description, instructions, reason);
    const secret = secretInProse(text);
    if (secret) throw new ToolError(`This seems to hold ${secret}. Secrets are never stored: leave it out.`);
    const { all, assigned } = await skillsOf(context);
    const old = currentVersion(all, name);
    const { head = {}, body = '' } = old ? parseSkill(await skillFile(blobs, old)) : {};
    const folder = new Map([[SKILL_FILE, skillText({ ...head, name, description }, instructions)]]);
    const mission = await context.mission();
    // The lines that it keeps were shown by load_skill, and are no sign of copying.
    const added = instructions.split('\n').filter((line) => !body.includes(line));
    await context.execute(aggregates.skills, SKILLS, {
      ...(await storeSkill(blobs, folder, old?.files)),
      ...{ type: 'propose', id: `proposal-${digest(12, mission.id, thread.id, key)}`, reason, assigned },
      work: provenanceOf(added.join('\n'), mission, context),
    });
    return 'Proposed.';
  },
});

export const reviewSkill = missionTool({
  name: 'review_skill',
  description:
    'Accepts or declines a proposed skill, if you were shown one. It has no bearing on your verdict.',
  schema: z.object({ proposal: z.string(), accept: z.boolean(), note: z.string().max(2000) }),
  async run(args, context) {
    await context.execute(context.aggregates.skills, SKILLS, {
      type: 'review',
      mission: context.missionId,
      ...args,
    });
    return 'Recorded.';
  },
});
