// Where the servers that speak Chat Completions differ in what they must be sent.
import type { ReasoningLevel } from '#domain';
import type { JsonObject } from '../json.js';
import type { ProviderName } from '../providers.js';

type Level = Exclude<ReasoningLevel, 'default'>;

export interface Dialect {
  reasoning(level: Level): JsonObject;
  parameters?(modelId: string): JsonObject;
  /** Fields that a replayed turn, or its first call, must have even if another model wrote it. */
  turnDefaults?: JsonObject;
  firstCallDefaults?: JsonObject;
}

const above = (level: Level, top: string) => (level === 'max' || level === 'ultra' ? top : level);

const PLAIN: Dialect = { reasoning: (level) => ({ reasoning_effort: above(level, 'high') }) };

const DIALECTS: Partial<Record<ProviderName, Dialect>> = {
  openrouter: {
    reasoning: (level) => ({ reasoning: { effort: above(level, 'xhigh') } }),
    parameters: (modelId) =>
      modelId.startsWith('anthropic/') ? { cache_control: { type: 'ephemeral' } } : {},
  },
  deepseek: {
    reasoning: (level) => ({ reasoning_effort: level === 'medium' ? 'high' : above(level, 'max') }),
    turnDefaults: { reasoning_content: '' },
  },
  minimax: { reasoning: () => ({}) },
  gemini: {
    ...PLAIN,
    // Google's stand-in signature, for calls that Gemini did not make.
    firstCallDefaults: {
      extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } },
    },
  },
};

export function dialectOf(providerName: ProviderName): Dialect {
  return DIALECTS[providerName] ?? PLAIN;
}
