import type { FragmentOf, Scalar } from '../api';
import { isWholeModel } from './controls/model-picker';
import type { AgentInFull } from './documents';
import { filled } from '../editing/items-input';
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
    toolkits: agent?.toolkits ?? [],
    mcpServers: agent?.mcpServers ?? [],
    skills: agent?.skills ?? [],
    speciality: agent?.speciality ?? '',
    checks: agent?.checks ?? [],
    finalChecks: agent?.finalChecks ?? [],
  };
}

export type AgentDraft = ReturnType<typeof draftOf>;

const unlessEmpty = <Value extends { length: number }>(value: Value | undefined) =>
  value?.length === 0 ? null : value;

/** Whatever the draft leaves out, the input leaves out too. */
export function inputOf(draft: Partial<AgentDraft>) {
  const {
    rag,
    work,
    deep,
    face,
    permissions,
    pool,
    toolkits,
    mcpServers,
    skills,
    speciality,
    checks,
    finalChecks,
    ...rest
  } = draft;
  return {
    ...rest,
    toolkits: unlessEmpty(toolkits),
    mcpServers: unlessEmpty(mcpServers),
    skills: unlessEmpty(skills),
    speciality: unlessEmpty(speciality?.trim()),
    checks: unlessEmpty(checks && filled(checks)),
    finalChecks: unlessEmpty(finalChecks && filled(finalChecks)),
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
    speciality: excessOf(draft.speciality, 40),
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
    errors.speciality && 'shorten the speciality',
    errors.pool && "correct the pool's name",
  ].filter((obstacle) => typeof obstacle === 'string');
}
