import { z } from 'zod';
import { whiteboardRef } from '#domain';
import { bullets, untrusted } from '../../briefing/markdown.js';
import { missionTool, page } from '../mission/mission-tool.js';
import { ToolError } from '../tool.js';

export const readWhiteboard = missionTool({
  name: 'read_whiteboard',
  onlyLooks: true,
  description: "Lists the notes on the mission's shared whiteboard, or gives one of them.",
  schema: z.object({
    name: z.string().optional().describe('Omit it for the list.'),
    offset: z.int().min(0).optional(),
  }),
  async run({ name, offset }, { aggregates, missionId }) {
    const notes = [...((await aggregates.whiteboards.load(whiteboardRef(missionId)))?.notes.values() ?? [])];
    if (!name) {
      const lines = notes.map(
        (note) => `${note.name} (by ${note.updatedBy.id}, ${note.text.length} characters): ${note.summary}`,
      );
      return notes.length === 0 ? 'The whiteboard is empty.' : untrusted(page(bullets(lines), offset));
    }
    const note = notes.find((one) => one.name === name.trim());
    if (!note) throw new ToolError(`There is no note "${name}". Call this with no name for the list.`);
    return `Version ${note.version}, last written by ${note.updatedBy.id}:\n${untrusted(page(note.text, offset))}`;
  },
});

export const writeWhiteboard = missionTool({
  name: 'write_whiteboard',
  description:
    'Puts a longer note where colleagues can pull it when they need it: findings, an agreed interface, a glossary. ' +
    'It wakes nobody, and Verifiers never see it.',
  schema: z.object({
    name: z.string(),
    text: z.string(),
    summary: z.string().optional().describe('One line for the list.'),
    append: z.boolean().optional().describe('Adds to the note, which is safe while others write to it.'),
    version: z.int().optional().describe('To replace a note: the version that you read.'),
  }),
  async run({ version: basedOn, ...note }, context) {
    const { aggregates, missionId } = context;
    const { state } = await context.execute(aggregates.whiteboards, whiteboardRef(missionId), {
      type: 'write',
      ...note,
      basedOn,
    });
    // After an append the agent has not seen the whole note, so it is given no version to replace it by.
    const stored = state.notes.get(note.name.trim());
    return stored?.text === note.text ? `Written, as version ${stored.version}.` : 'Written.';
  },
});
