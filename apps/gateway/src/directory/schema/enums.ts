import {
  REASONING_LEVELS,
  type Membership,
  type OnClash,
  type ReasoningLevel,
  type Rule,
  type StoredTeam,
  type Toolkit,
} from '#domain';
import { enumOf } from '../../schema/enums.js';

type Coordination = StoredTeam['coordination'];
export type MemorySearch = 'team' | 'on' | 'off';
export type WorkMode = 'team' | 'work' | 'off';

export const Reasoning = enumOf<ReasoningLevel>('Reasoning')(...REASONING_LEVELS);
export const RuleEffect = enumOf<Rule['effect']>('RuleEffect')('allow', 'ask', 'deny');
export const MemberRole = enumOf<Membership['role']>(
  'MemberRole',
  'Any member can be the lead. A `leader` does nothing else.',
)('leader', 'worker', 'verifier');
export const MemorySearchEnum = enumOf<MemorySearch>(
  'MemorySearch',
  "A member's `rag` mode. `team`: as the agent came to the team.",
)('team', 'on', 'off');
export const WorkModeEnum = enumOf<WorkMode>(
  'WorkMode',
  "A member's `work` mode. `team`: as the agent came to the team.",
)('team', 'work', 'off');
export const PlanApproval = enumOf<Coordination['planApproval']>(
  'PlanApproval',
  '`auto` asks for a plan with several tasks or a specialist.',
)('auto', 'always', 'never');
export const Safety = enumOf<Coordination['safety']>(
  'Safety',
  '`standard` asks a person before critical actions, and `strict` before those of high risk too.',
)('standard', 'strict');
export const ContextSize = enumOf<Coordination['context']>(
  'ContextSize',
  'Conversations are compacted at 300,000, 500,000 or 1,000,000 tokens, or sooner in a smaller window.',
)('fast', 'balanced', 'deep');
export const OnClashEnum = enumOf<OnClash>(
  'OnClash',
  'What an import does where a different agent or team has the same id or name. `keepBoth` numbers the newcomer.',
)('keepBoth', 'replace', 'refuse');
export const ToolkitEnum = enumOf<Toolkit>('Toolkit')('repository', 'search', 'sources', 'documents');
