import { shorten } from '#domain';
import type { Collections } from './collections.js';
import type { Tally, Usage } from './documents.js';
import { COUNTERS, NO_USAGE, plus } from './usage.js';

const TIME_FORMATS = { hour: '%Y-%m-%dT%H', day: '%Y-%m-%d', month: '%Y-%m' };

export type SpendingDimension = keyof typeof TIME_FORMATS | 'team' | 'mission' | 'model' | 'purpose';

export interface Period {
  since?: Date;
  until?: Date;
  /** Only what these stored teams spent. */
  teams?: string[];
}

interface Amount {
  usage: Usage;
  knownUsd: number;
}

type Group = Tally & { _id: string; team: string };

const amountOf = (tally: Tally): Amount => ({ usage: plus(NO_USAGE, tally), knownUsd: tally.microUsd / 1e6 });

function chargesIn({ since, until, teams }: Period): object {
  return {
    at: { $gte: since ?? new Date(0), ...(until && { $lt: until }) },
    ...(teams && { teamId: { $in: teams } }),
  };
}

function sum(collections: Collections, charges: object, key: unknown, then: object[] = []): Promise<Group[]> {
  const sums = COUNTERS.map((counter): [string, object] => [counter, { $sum: `$usage.${counter}` }]);
  const team = { $bottom: { sortBy: { order: 1 }, output: '$teamName' } };
  return collections
    .of('charges')
    .aggregate<Group>([
      { $match: charges },
      { $group: { _id: key, team, ...Object.fromEntries(sums) } },
      ...then,
    ])
    .toArray();
}

export async function totalSpending(collections: Collections, period: Period): Promise<Amount> {
  const [all] = await sum(collections, chargesIn(period), null);
  return amountOf(all ?? NO_USAGE);
}

/** A team that was given whole has no id, so it goes by its name. */
export async function readSpending(
  collections: Collections,
  period: Period,
  { by, limit, timeZone }: { by: SpendingDimension; limit: number; timeZone: string },
): Promise<(Amount & { key: string; label: string })[]> {
  const format = (TIME_FORMATS as Partial<Record<string, string>>)[by];
  const field = by === 'team' ? { $ifNull: ['$teamId', '$teamName'] } : `$${by}`;
  const groups = await sum(
    collections,
    { ...chargesIn(period), ...(by === 'mission' && { purpose: { $ne: 'desk' } }) },
    format ? { $dateToString: { date: '$at', format, timezone: timeZone } } : field,
    [{ $sort: format ? { _id: -1 } : { microUsd: -1, inputTokens: -1, _id: 1 } }, { $limit: limit }],
  );
  const ids = by === 'mission' ? groups.map(({ _id }) => _id) : [];
  const missions =
    ids.length > 0
      ? await collections
          .of('missions')
          .find({ _id: { $in: ids } }, { projection: { goal: 1 } })
          .toArray()
      : [];
  const goals = new Map(missions.map(({ _id, goal }) => [_id, shorten(goal, 200)]));
  return groups.map((group) => ({
    key: group._id,
    label: by === 'team' ? group.team : (goals.get(group._id) ?? group._id),
    ...amountOf(group),
  }));
}
