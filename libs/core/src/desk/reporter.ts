import {
  conversationRef,
  isFetching,
  missionRef,
  newsOf,
  saidIn,
  type Commit,
  type Conversation,
  type Mission,
  type MissionEvent,
  type News,
  slashCommand,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import type { StoredCommit } from '../ports/event-log.js';
import type { WorkQueue } from '../ports/work-queue.js';
import type { Workspaces } from '../ports/workspaces.js';
import { ENGINE } from '../post-office.js';
import { DESK_QUEUE } from '../queues.js';
import type { WebhookDeliveries } from './webhook-deliveries.js';
import { describeEmptyPools, emptyPools } from '../pools.js';

const LISTED_FILES = 100;
const RULINGS = { approved: 'Approved', rejected: 'Rejected', answered: 'Answered' };
/** A commit of nothing else changes no news. Most of a mission's are such. */
const ROUTINE = new Set<string>(['loanGranted', 'outsideTextRead', 'threadReminded', 'messageBounced']);

function rulingsIn({ events, actor }: Commit<MissionEvent>): Record<string, string> {
  return Object.fromEntries(
    events.flatMap((event) =>
      event.type === 'requestClosed' && event.answer !== 'withdrawn'
        ? [
            [
              event.request,
              `${event.answer === 'rejected' && event.text ? 'Sent back' : RULINGS[event.answer]} by ${actor.id}.`,
            ],
          ]
        : [],
    ),
  );
}

/** Carries missions' news to their conversations and to webhooks, and orders the work that conversations wait for. */
export class Reporter {
  static readonly KINDS = ['mission', 'conversation', 'deliveries'];

  constructor(
    private readonly aggregates: Aggregates,
    private readonly queue: WorkQueue,
    private readonly workspaces: Pick<Workspaces, 'changedFiles'>,
    private readonly webhooks: WebhookDeliveries,
  ) {}

  async onCommit(stored: StoredCommit): Promise<void> {
    const { aggregate, version, events } = stored.commit;
    this.aggregates.observe(stored);
    if (aggregate.kind === 'deliveries') await this.webhooks.orderNext(aggregate, version);
    else if (aggregate.kind === 'conversation') {
      const conversation = await this.aggregates.conversations.load(aggregate, version);
      if (conversation) await this.orderWork(conversation);
    } else if (!events.every(({ type }) => ROUTINE.has(type)))
      await this.onMission(stored.commit as Commit<MissionEvent>);
  }

  private async onMission(commit: Commit<MissionEvent>): Promise<void> {
    const mission = await this.aggregates.missions.load(commit.aggregate, commit.version);
    if (!mission || mission.dormant) return;
    await Promise.all([
      this.tell(mission, rulingsIn(commit)),
      this.webhooks.queueFor(mission, Date.parse(commit.at), () => this.newsOf(mission)),
    ]);
  }

  private async tell(mission: Mission, rulings: Record<string, string>): Promise<void> {
    const { id, version, spec } = mission;
    if (spec.conversation === undefined) return;
    const told = await this.aggregates.conversations.execute(
      conversationRef(spec.conversation),
      {
        type: 'report',
        mission: id,
        version,
        ended: mission.ended && true,
        news: await this.newsOf(mission),
        rulings,
      },
      { actor: ENGINE, cause: { aggregate: missionRef(id), version } },
    );
    if (!told.ok || told.events.length === 0) return;
    // A later state may have been reported first, and have left no mark because it changed nothing.
    const latest = await this.aggregates.missions.load(missionRef(id));
    if (latest && latest.version > version) await this.tell(latest, {});
  }

  private async newsOf(mission: Mission): Promise<News[]> {
    const withFiles = async (news: News): Promise<News> => {
      const snapshot = news.output?.snapshot;
      if (snapshot === undefined || snapshot === mission.spec.snapshot) return news;
      const changed = await this.workspaces.changedFiles(mission.id, mission.spec.snapshot, snapshot);
      const paths = changed.filter(({ change }) => change !== 'deleted').map(({ path }) => path);
      return {
        ...news,
        output: {
          snapshot,
          paths: paths.slice(0, LISTED_FILES),
          more: Math.max(0, paths.length - LISTED_FILES),
        },
      };
    };
    const unserved = (await emptyPools(mission, this.queue)).map((empty): News => ({
      key: `pool-${empty.pool}`,
      kind: 'stuck',
      text: `is stuck. ${describeEmptyPools([empty]) ?? ''}`,
    }));
    return [...(await Promise.all(newsOf(mission).map(withFiles))), ...unserved];
  }

  /** Instructions go one at a time, in their order, and never wait for the lead's model. */
  private async orderWork(conversation: Conversation): Promise<void> {
    const { id: owner, turn, waiting } = conversation;
    const said = (number: number) => saidIn(conversation, number);
    const fetching = [...waiting.engine, ...waiting.lead].filter((number) => isFetching(said(number)));
    // A mission waits for the files that were sent before it. Nothing else waits for another message's.
    const entry = waiting.engine.find((number) =>
      slashCommand(said(number).text)?.name === 'mission'
        ? fetching.every((file) => file > number)
        : !fetching.includes(number),
    );
    const jobs = [
      ...(turn ? [`turn-${turn.number}`] : []),
      ...(entry === undefined ? [] : [`entry-${entry}`]),
    ];
    await Promise.all(jobs.map((job) => this.queue.publish(DESK_QUEUE, { kind: 'errand', owner, job })));
  }
}
