import { ArgsType, Float, Int, ObjectType, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { ReadModels, readSpending, totalSpending, type Period, type SpendingDimension } from '#read-models';
import { Who, type Caller } from '../access/caller.js';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { ApiError } from '../api-error.js';
import { Lookups } from '../reads/lookups.js';
import { limitOf } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { enumOf } from '../schema/enums.js';
import { Always, Maybe } from '../schema/fields.js';
import { Freshness } from '../schema/queries.js';
import { Usage } from '../schema/usage.js';

const Dimension = enumOf<SpendingDimension>('SpendingDimension')(
  'hour',
  'day',
  'month',
  'team',
  'mission',
  'model',
  'purpose',
);

@ObjectType()
class SpendingTotal {
  @Always(Usage) usage!: Usage;
  @Always(Float, 'What the calls with a known price cost. The whole cost, unless `usage.usd` is null.')
  knownUsd!: number;
}

@ObjectType()
class SpendingShare extends SpendingTotal {
  @Always(String, 'An id or a name; or 2027-01-31T18, 2027-01-31 or 2027-01.') key!: string;
  @Always(String, "A team's name, the start of a mission's goal, or else the key.") label!: string;
}

@ObjectType({
  description:
    'What the missions and conversations that you see spent in a period. A call counts when it ends.',
})
class Spending {}

@ArgsType()
class PeriodArgs extends Freshness {
  @Maybe(Date) since?: Date;
  @Maybe(Date, 'Not included.') until?: Date;
}

@ArgsType()
class SharesArgs {
  @Always(Dimension) by!: SpendingDimension;
  @Maybe(Int, '1 to 1000; 50 by default.') first?: number;
  @Maybe(String, 'An IANA name; UTC by default.') timeZone?: string;
}

@Resolver(() => Spending)
export class SpendingResolver {
  constructor(
    private readonly lookups: Lookups,
    private readonly store: ReadModels,
  ) {}

  @Query(() => Spending, READS)
  @Needs('viewer', 'anyTeam')
  async spending(@Given() args: PeriodArgs, @Who() { teams }: Caller): Promise<Period> {
    await this.lookups.awaitAll(args);
    return { since: args.since, until: args.until, teams };
  }

  @ResolveField(() => SpendingTotal, READS)
  total(@Parent() period: Period) {
    return totalSpending(this.store.collections, period);
  }

  @ResolveField(() => [SpendingShare], {
    description:
      'Times come latest first, and the others dearest first. Empty ones are left out. Conversations have the purpose `desk`, and no mission.',
  })
  shares(@Parent() period: Period, @Given() { by, first, timeZone = 'UTC' }: SharesArgs) {
    return readSpending(this.store.collections, period, {
      by,
      limit: limitOf({ first }),
      timeZone: zoneNamed(timeZone),
    });
  }
}

function zoneNamed(timeZone: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    throw new ApiError('BAD_USER_INPUT', 'timeZone: give an IANA name, such as Europe/Paris.');
  }
}
