import { TaskState, type Artifact, type Message, type Part, type Task } from '@a2a-js/sdk';
import type { RemoteFile, RemoteTask } from '#core';

const STATES: Partial<Record<TaskState, [RemoteTask['state'], why?: string]>> = {
  [TaskState.TASK_STATE_COMPLETED]: ['done'],
  [TaskState.TASK_STATE_INPUT_REQUIRED]: ['asks'],
  [TaskState.TASK_STATE_AUTH_REQUIRED]: [
    'asks',
    'It needs an authorisation, which only a person can give it.',
  ],
  [TaskState.TASK_STATE_FAILED]: ['failed', 'Its task failed.'],
  [TaskState.TASK_STATE_REJECTED]: ['failed', 'It turned the task down.'],
  [TaskState.TASK_STATE_CANCELED]: ['failed', 'Its task was cancelled.'],
};

/** A part is a file if it has a name, or its artefact is named as files are, or it cannot be read as text. */
function pathOf({ filename, content }: Part, name: string, unnamed: string): string | undefined {
  if (filename) return filename;
  if (/^\S+\.[a-z]\w{0,9}$/i.test(name)) return name;
  return content?.$case === 'raw' || content?.$case === 'url' ? unnamed : undefined;
}

/** Streamed pieces are stored as parts, so those of one artefact are joined as they are. */
function read({ parts, name }: Pick<Artifact, 'parts' | 'name'>, place: number) {
  let text = '';
  const pieces = new Map<string, Uint8Array[]>();
  const files: RemoteFile[] = [];
  for (const [index, part] of parts.entries()) {
    const { content } = part;
    const path = pathOf(part, name, `artifact-${place + 1}-${index + 1}`);
    if (!content) continue;
    if (content.$case === 'url') {
      files.push({ path: path ?? '', url: content.value });
      continue;
    }
    const value = content.$case === 'data' ? `${JSON.stringify(content.value, null, 2)}\n` : content.value;
    if (path === undefined) text += (content.$case === 'data' && text ? '\n' : '') + value.toString();
    else pieces.set(path, [...(pieces.get(path) ?? []), Buffer.from(value)]);
  }
  for (const [path, all] of pieces) files.push({ path, content: Buffer.concat(all) });
  return { text, files };
}

export function readAnswer(answer: Task | Message): RemoteTask {
  const context = answer.contextId;
  if ('messageId' in answer)
    return { context, state: 'done', stamp: answer.messageId, ...read({ ...answer, name: '' }, 0) };
  const { message, timestamp, state: given = TaskState.TASK_STATE_UNSPECIFIED } = answer.status ?? {};
  const [state, why] = STATES[given] ?? ['working'];
  const sources = [...(state === 'done' ? answer.artifacts : []), { name: '', parts: message?.parts ?? [] }];
  const contents = sources.map(read);
  return {
    ...{ id: answer.id, context, state, stamp: JSON.stringify([timestamp, message?.messageId]) },
    text: [why, ...contents.map(({ text }) => text.trim())].filter(Boolean).join('\n\n'),
    files: contents.flatMap(({ files }) => files),
  };
}
