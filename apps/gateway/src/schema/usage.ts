import { Float, ObjectType } from '@nestjs/graphql';
import { Always, Maybe } from './fields.js';
import { pageOf } from './paging.js';
import { Long } from './scalars.js';

@ObjectType()
export class Usage {
  @Always(Long, 'Calls that were answered.') modelCalls!: number;
  @Always(Long) failedCalls!: number;
  @Always(Long, 'All input, cached or not.') inputTokens!: number;
  @Always(Long) outputTokens!: number;
  @Always(Long) cacheReadTokens!: number;
  @Always(Long) cacheWriteTokens!: number;
  @Always(Long, 'Reservations charged for failed calls that may have been billed.') lostTokens!: number;
  @Maybe(Float, 'With those reservations. Null once a model with no known price was used.') usd?: number;
}

@ObjectType()
export class Cost {
  @Maybe(String, 'The agent, task, purpose or model. Null for work outside any task.') key?: string;
  @Always(Usage) usage!: Usage;
}

export const CostPage = pageOf(Cost);

@ObjectType()
export class Budget {
  @Always(Float) usd!: number;
  @Always(Long) tokens!: number;
  @Always(Float, 'What finished turns have used of the cap. Unpriced calls add nothing.') spentUsd!: number;
  @Always(Long) spentTokens!: number;
  @Always(Date, 'The start, or the latest renewal.') since!: Date;
  @Always(Boolean) renewsDaily!: boolean;
}

@ObjectType({
  description:
    "Tokens spent on working as a team. All but `merging` are estimates: a text's bytes over four, for each request that held it.",
})
export class Overhead {
  @Always(Long, "Summaries, and the results that reach later tasks, helpers' parents and the Leader.")
  handOff!: number;
  @Always(Long, 'Messages between agents, and the whiteboard.') sharing!: number;
  @Always(Long, 'Lessons, and the lists of files, skills and notes.') recall!: number;
  @Always(Long, "Whole calls: the Leader's after a checkpoint, and those that resolve conflicts.")
  merging!: number;
}
