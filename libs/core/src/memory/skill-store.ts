import { isUtf8 } from 'node:buffer';
import { stringify } from 'yaml';
import { z } from 'zod';
import {
  known,
  parseInput,
  refuse,
  SKILL_BOUNDS,
  SKILL_FILE,
  skillNameSchema,
  SKILLS,
  type SkillContent,
  type SkillFile,
} from '#domain';
import { readYaml } from '../directory/read-yaml.js';
import type { Blobs } from '../ports/blobs.js';
import { SKILL_TOO_LARGE, type SkillFolder } from './skill-archive.js';

const FRONT_MATTER = /^\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)/s;

const UTF16_MARKS: Partial<Record<string, string>> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** Other fields, such as `license` and `metadata`, are kept in the file and mean nothing here. */
const headSchema = z.looseObject({
  name: skillNameSchema,
  description: z
    .string('say what the skill does, and when to use it')
    .trim()
    .min(1, 'say what the skill does, and when to use it')
    .max(1024, 'use at most 1,024 characters'),
});

function headOf(yaml: string): z.infer<typeof headSchema> {
  // People write "description: Use it when: ...", which is no YAML, but can mean only one thing.
  const quoted = yaml.replace(
    /^(description:[ \t]+)([^"'|>\s].*(?::\s| #).*)$(?!\n[ \t])/m,
    (_, key: string, text: string) => key + JSON.stringify(text),
  );
  // The empty line stands for the opening dashes, so that a fault's line is the file's.
  return parseInput(headSchema, readYaml(`\n${quoted}`));
}

/** Windows saves text as UTF-16 behind a mark. Any other bytes stay as they are. */
function asUtf8(content: Uint8Array): Uint8Array {
  const encoding = UTF16_MARKS[Buffer.from(content.subarray(0, 2)).toString('hex')];
  return encoding ? Buffer.from(new TextDecoder(encoding).decode(content)) : content;
}

export function parseSkill(content: Uint8Array): { head: z.infer<typeof headSchema>; body: string } {
  if (!isUtf8(content) || content.includes(0))
    refuse(
      'invalid',
      `${SKILL_FILE} is not UTF-8 text. Save it as UTF-8. If it is an archive, it must be a zip file.`,
    );
  const text = new TextDecoder().decode(content).replace(/\r\n?/g, '\n');
  if (text.length > SKILL_BOUNDS.characters)
    refuse(
      'limit',
      `${SKILL_FILE} may have 200,000 characters. Move the detail to other files of the skill.`,
    );
  const [whole, yaml = ''] =
    FRONT_MATTER.exec(text) ??
    refuse('invalid', `${SKILL_FILE} must begin with its name and description, between two lines of "---".`);
  return { head: headOf(yaml), body: text.slice(whole.length).trim() };
}

export function skillText(head: object, body: string): Uint8Array {
  return Buffer.from(`---\n${stringify(head, { lineWidth: 0 })}---\n\n${body.trim()}\n`);
}

/** Checks a folder and stores its files. `kept` are files of an earlier version that go with it. */
export async function storeSkill(
  blobs: Blobs,
  given: SkillFolder,
  kept: SkillFile[] = [],
): Promise<SkillContent & { name: string }> {
  const text = asUtf8(known(given.get(SKILL_FILE), SKILL_FILE));
  const folder = new Map([...given, [SKILL_FILE, text]]);
  const { name, description } = parseSkill(text).head;
  const files = kept.filter(({ path }) => !folder.has(path));
  const sizes = [...files.map(({ bytes }) => bytes), ...folder.values().map(({ length }) => length)];
  if (sizes.length > SKILL_BOUNDS.files || sizes.reduce((sum, size) => sum + size) > SKILL_BOUNDS.bytes)
    refuse('limit', SKILL_TOO_LARGE);
  for (const [path, content] of folder)
    files.push({ path, blob: await blobs.put(SKILLS.ownerId, content), bytes: content.length });
  files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return { name, description: description.replace(/\s+/g, ' '), files };
}

export async function skillFile(
  blobs: Blobs,
  { files }: SkillContent,
  path = SKILL_FILE,
): Promise<Uint8Array> {
  const { blob } =
    files.find((file) => file.path === path) ??
    refuse(
      'notFound',
      `The skill has no ${path}. Its files are: ${files.map((file) => file.path).join(', ')}.`,
    );
  return known(await blobs.get(SKILLS.ownerId, blob), `the blob ${blob}`);
}
