import {
  Inject,
  Injectable,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { Aggregates, FILE_QUEUE, Ingestion, Learning, type Bus, type StoredCommit } from '#core';
import {
  knowledgeScopeOf,
  type Commit,
  type KnowledgeEvent,
  type MissionEvent,
  type SkillEvent,
} from '#domain';
import { BUS } from '#platform';

/** Each may take a process with a large memory cap. */
const FILES_AT_ONCE = 2;

/** Settles lessons and skills as missions go on, and reads the files that are added. */
@Injectable()
export class Keeper implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly learning: Learning;
  private stops: (() => Promise<void>)[] = [];

  constructor(
    @Inject(BUS) private readonly bus: Bus,
    private readonly ingestion: Ingestion,
    aggregates: Aggregates,
  ) {
    this.learning = new Learning(aggregates);
  }

  async onApplicationBootstrap(): Promise<void> {
    const { feed, queue } = this.bus;
    this.stops = await Promise.all([
      feed.share('memory', (stored) => this.onCommit(stored), ['mission', 'skills', 'knowledge']),
      queue.serve(FILE_QUEUE, FILES_AT_ONCE, (order, context) => this.ingestion.run(order, context)),
    ]);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.stops.map((stop) => stop()));
  }

  private async onCommit({ commit }: StoredCommit): Promise<void> {
    const { aggregate, version } = commit;
    if (aggregate.kind === 'mission') return this.learning.onMissionCommit(commit as Commit<MissionEvent>);
    if (aggregate.kind === 'skills') return this.learning.onSkillsCommit(commit as Commit<SkillEvent>);
    for (const event of commit.events as KnowledgeEvent[]) {
      if (event.type === 'fileAdded')
        await this.ingestion.order(knowledgeScopeOf(aggregate), { id: event.file, added: version });
    }
  }
}
