import type { FragmentOf, Scalar } from '../api';
import { isWholeModel } from './controls/model-picker';
import type { AgentInFull } from './documents';
import { excessOf } from '../editing/setting';

export type Agent = FragmentOf<typeof AgentInFull>;

export interface Rule {
  effect: Scalar<'RuleEffect'>;
  tool: string;
  pattern: string;
}

export function draftOf(agent: Agent | undefined) {
  return {
    name: agent?.name ?? '',
    face: agent?.face ?? '',
    accent: agent?.accent ?? null,
    position: agent?.position ?? '',
    instructions: agent?.instructions ?? '',
    model: agent?.model ?? null,
    reasoning: agent?.reasoning ?? 'default',
    rag: agent?.modes.rag ?? true,
    work: agent?.modes.work ?? true,
    deep: agent?.modes.deep ?? false,
    tools: agent?.tools ?? null,
    permissions: (agent?.permissions ?? []).map(({ effect, tool, pattern }): Rule => ({
      effect,
      tool,
      pattern: pattern ?? '',
    })),
    pool: agent?.pool ?? 'default',
  };
}

export type AgentDraft = ReturnType<typeof draftOf>;

/** Whatever the draft leaves out, the input leaves out too. */
export function inputOf({ rag, work, deep, face, permissions, pool, ...rest }: Partial<AgentDraft>) {
  return {
    ...rest,
    modes: { rag, work, deep },
    face: face?.trim() === '' ? null : face,
    pool: pool?.trim() === '' ? null : pool?.trim(),
    permissions: permissions?.map(({ effect, tool, pattern }) => ({
      effect,
      tool: tool.trim(),
      pattern: pattern.trim() || null,
    })),
  };
}

/** What a field shows beneath itself. A name that is still missing is no error. */
export function errorsIn(draft: AgentDraft) {
  return {
    name: excessOf(draft.name, 100),
    position: excessOf(draft.position, 200),
    instructions: excessOf(draft.instructions, 20_000),
    pool: /^[a-z0-9-]{0,40}$/.test(draft.pool.trim())
      ? undefined
      : 'Use up to 40 lower-case letters, digits and hyphens.',
  };
}

export function obstaclesIn(draft: AgentDraft): string[] {
  const errors = errorsIn(draft);
  return [
    draft.name.trim() === '' && 'give the agent a name',
    errors.name && 'shorten the name',
    errors.position && 'shorten the position',
    errors.instructions && 'shorten the instructions',
    !isWholeModel(draft.model) && 'name the model',
    draft.permissions.some(({ tool }) => tool.trim() === '') && 'give each rule a tool',
    errors.pool && "correct the pool's name",
  ].filter((obstacle) => typeof obstacle === 'string');
}
