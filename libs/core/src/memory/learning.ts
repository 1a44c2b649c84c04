import {
  draftsOf,
  isCopiedFrom,
  known,
  lessonId,
  LESSONS,
  missionRef,
  NO_SKILLS,
  reachOf,
  SKILLS,
  threadRef,
  toolOutputsIn,
  type Commit,
  type Credit,
  type MissionEvent,
  type Proposal,
  type SkillEvent,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import type { Envelope } from '../command-handler.js';
import { changeDirectory } from '../directory/change-directory.js';
import { ENGINE } from '../post-office.js';
import { loadDirectory } from '../start-mission.js';

/** A commit may be handled twice, and each of its effects has an id of its own. */
function envelopeFor({ aggregate, version }: Commit, effect: string): Envelope {
  return {
    actor: ENGINE,
    commandId: `${aggregate.ownerId}/${version}/${effect}`,
    cause: { aggregate, version },
  };
}

/** Settles lessons and proposed skills by what becomes of the work that they came from. Commits may come in any order. */
export class Learning {
  constructor(private readonly aggregates: Aggregates) {}

  async onMissionCommit(commit: Commit<MissionEvent>): Promise<void> {
    const { events } = commit;
    for (const [index, event] of events.entries()) {
      if ((event.type !== 'taskDone' && event.type !== 'resultPublished') || !event.credit) continue;
      await this.credit(commit, event.credit, event.type === 'taskDone' ? event.task : undefined, index);
    }
    const published = events.find((event) => event.type === 'resultPublished');
    if (published ?? events.some(({ type }) => type === 'missionEnded'))
      await this.close(commit, published?.result.verification === 'verified');
  }

  /** An agent gets the new skill that it proposed. */
  async onSkillsCommit(commit: Commit<SkillEvent>): Promise<void> {
    const { proposals } = (await this.aggregates.skills.load(SKILLS, commit.version)) ?? NO_SKILLS;
    for (const event of commit.events) {
      const proposal = event.type === 'skillSaved' ? proposals.get(event.proposal ?? '') : undefined;
      if (proposal?.basedOn === 0) await this.assign(commit, proposal);
    }
  }

  private async assign(commit: Commit, { id, name, work }: Proposal): Promise<void> {
    const agent = (await loadDirectory(this.aggregates)).agents.get(work.agent);
    const mission = await this.aggregates.missions.load(missionRef(work.mission));
    // A member of a team that was given as a file is no stored agent, whatever its id.
    if (!agent || mission?.spec.teamId === undefined || agent.skills?.includes(name)) return;
    const changes = { skills: [...(agent.skills ?? []), name] };
    await changeDirectory(
      this.aggregates,
      { type: 'updateAgent', agent: agent.id, changes },
      envelopeFor(commit, id),
    );
  }

  private async credit(
    commit: Commit,
    { fix, ...credit }: Credit,
    task: string | undefined,
    index: number,
  ): Promise<void> {
    const { missions, threads, lessons } = this.aggregates;
    const { aggregate, version } = commit;
    const work = { ...credit, task, version, mission: aggregate.id };
    const envelope = envelopeFor(commit, `credit-${index}`);
    if (!fix) {
      await lessons.execute(LESSONS, { type: 'credit', work }, envelope);
      return;
    }

    const mission = known(await missions.load(aggregate, version), aggregate.id);
    const witnesses = await Promise.all(
      [credit.thread, ...fix.judges].map((thread) => threads.load(threadRef(mission.id, thread))),
    );
    const read = witnesses.flatMap((thread) => toolOutputsIn(thread?.transcript ?? []));
    const exposed = mission.exposed ?? (isCopiedFrom(fix.text, read) || undefined);
    const { text, topic } = fix;
    const lesson = { id: lessonId(mission.id, String(version), String(index)), text, topic };
    const scope = reachOf(mission, credit.agent).team;
    await lessons.execute(
      LESSONS,
      { type: 'credit', work: { ...work, exposed }, fix: { ...lesson, scope } },
      envelope,
    );
  }

  private async close(commit: Commit, verified: boolean): Promise<void> {
    const { missions, lessons, skills } = this.aggregates;
    const { aggregate, version } = commit;
    const ended = { type: 'close', mission: aggregate.id, version } as const;
    await lessons.execute(LESSONS, ended, envelopeFor(commit, 'close'));
    if (draftsOf((await skills.load(SKILLS)) ?? NO_SKILLS, aggregate.id).length === 0) return;
    const exposed = (await missions.load(aggregate, version))?.exposed ?? false;
    await skills.execute(SKILLS, { ...ended, verified, exposed }, envelopeFor(commit, 'close'));
  }
}
