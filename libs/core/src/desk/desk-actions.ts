import {
  conversationRef,
  DESK_BOUNDS,
  headlineOf,
  knowledgeRef,
  known,
  mintId,
  missionRef,
  progressOf,
  refuse,
  spendingOf,
  type Actor,
  type Conversation,
  type Mission,
  type MissionCommand,
  type MissionRequest,
  type PersonEntry,
  type Post,
  Refusal,
  sharedFiles,
} from '#domain';
import type { Envelope } from '../command-handler.js';
import type { Blobs } from '../ports/blobs.js';
import { ENGINE, type PostOffice } from '../post-office.js';
import { usableSpec, type StartDependencies } from '../start-mission.js';
import { accepted } from './accepted.js';
import { describeEmptyPools, emptyPools } from '../pools.js';
import { type WorkQueue } from '../ports/work-queue.js';
import { UnreadableCommit } from '../ports/event-log.js';

export interface DeskDependencies extends StartDependencies {
  post: PostOffice;
  blobs: Blobs;
  queue: WorkQueue;
}

export interface NumberedMission {
  number: number;
  mission: Mission;
}

/** Of those that have ended, only the latest are looked at. */
const RECENT_ENDED = 5;

/**
 * What the desk does for a person, in their name, whether the lead or a typed command asks for it. `key` names
 * the occasion, so that doing it again after a crash changes nothing. Each method may throw a `Refusal`.
 */
export class DeskActions {
  constructor(
    private readonly uses: DeskDependencies,
    private readonly conversation: Conversation,
    private readonly actor: Actor,
    private readonly key: string,
  ) {}

  /** The open missions and the latest that have ended, oldest first. */
  async missions(): Promise<NumberedMission[]> {
    const { missions } = this.conversation;
    const loading = missions
      .values()
      .filter(({ number, ended }) => !ended || number > missions.size - RECENT_ENDED)
      .map(async ({ id, number }) => {
        const mission = await this.load(id).catch((error: unknown) => {
          if (!(error instanceof Refusal)) throw error;
        });
        return mission ? [{ number, mission }] : [];
      });
    return (await Promise.all(loading)).flat();
  }

  /** With no number, the one mission that is open. */
  async mission(number: number | undefined): Promise<NumberedMission> {
    if (number !== undefined) {
      const id = this.conversation.missions.values().find((followed) => followed.number === number)?.id;
      const mission = id === undefined ? undefined : await this.load(id);
      return mission
        ? { number, mission }
        : refuse('notFound', `There is no mission ${number} in this conversation.`);
    }
    const open = (await this.missions()).filter(({ mission }) => !mission.ended);
    if (open.length > 1)
      refuse(
        'invalid',
        `Several missions are open, so name one by its number:\n${open.map((one) => `#${one.number} ${headlineOf(one.mission)}`).join('\n')}`,
      );
    return open[0] ?? refuse('notFound', 'No mission is open in this conversation.');
  }

  async status(number: number | undefined): Promise<Post> {
    const all = number === undefined ? await this.missions() : [await this.mission(number)];
    const open = all.filter(({ mission }) => !mission.ended);
    const describe = async ({ number: shown, mission }: NumberedMission): Promise<string> =>
      [
        `Mission ${shown} ${progressOf(mission)}`,
        describeEmptyPools(await emptyPools(mission, this.uses.queue)),
        `Goal: ${headlineOf(mission)}`,
        `${spendingOf(mission)} Id: ${mission.id}`,
      ]
        .filter(Boolean)
        .join('\n');
    const told = await Promise.all((open.length > 0 ? open : all.slice(-1)).map(describe));
    return { kind: 'notice', text: told.join('\n\n') || 'No mission has been started in this conversation.' };
  }

  /** The conversation's files become its knowledge. */
  async start(request: Pick<MissionRequest, 'goal' | 'criteria'>): Promise<void> {
    const { conversation, uses } = this;
    const { missions, conversations } = uses.aggregates;
    const id = mintId('m', this.actor, this.key);
    if (await missions.load(missionRef(id))) return;
    if ((await this.missions()).filter(({ mission }) => !mission.ended).length >= DESK_BOUNDS.openMissions)
      refuse('limit', `A conversation can have ${DESK_BOUNDS.openMissions} open missions. Stop one first.`);
    const spec = await usableSpec({ ...request, team: conversation.team }, uses);
    await this.share(
      id,
      conversation.entries.filter((entry) => entry.kind === 'said'),
    );
    // First, so that none of its news can arrive before the conversation knows it.
    await accepted(
      conversations.execute(
        conversationRef(conversation.id),
        { type: 'follow', mission: id },
        { actor: ENGINE },
      ),
    );
    await accepted(
      missions.execute(
        missionRef(id),
        { type: 'start', spec: { ...spec, conversation: conversation.id } },
        this.envelope(),
      ),
    );
  }

  /** Whether the person had been told of the request when they wrote. */
  wasAsked(mission: string, request: string, entries: PersonEntry[]): boolean {
    const told = this.conversation.missions.get(mission)?.told.get(request) ?? Infinity;
    return entries.some(({ number }) => number > told);
  }

  async send(mission: string, command: MissionCommand): Promise<void> {
    await accepted(this.uses.post.send(mission, command, this.envelope()));
  }

  /** Adds these messages' files to a mission's knowledge. Gives a sentence that says so, or none. */
  async share(mission: string, entries: PersonEntry[]): Promise<string> {
    const { aggregates, blobs } = this.uses;
    const scope = { kind: 'mission', id: mission } as const;
    const latest = sharedFiles(entries);
    for (const [name, hash] of latest) {
      const content = known(await blobs.get(this.conversation.id, hash), `the blob ${hash}`);
      const add = {
        type: 'add',
        scope,
        name,
        blob: await blobs.put(mission, content),
        bytes: content.length,
      } as const;
      await accepted(aggregates.knowledge.execute(knowledgeRef(scope), add, { actor: this.actor }));
    }
    return latest.size > 0
      ? `Now among the knowledge files: ${[...latest.keys()].map((name) => JSON.stringify(name)).join(', ')}.`
      : '';
  }

  /** A mission that is parked must not take its conversation with it. */
  private load(id: string): Promise<Mission | undefined> {
    return this.uses.aggregates.missions.load(missionRef(id)).catch((error: unknown) => {
      throw error instanceof UnreadableCommit ? new Refusal('conflict', error.message) : error;
    });
  }

  private envelope(): Envelope {
    const { id, version } = this.conversation;
    return {
      actor: this.actor,
      commandId: `desk-${this.key}`,
      cause: { aggregate: conversationRef(id), version },
    };
  }
}
