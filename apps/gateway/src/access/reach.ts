import { loadDirectory, type Aggregates, type Bus } from '#core';
import {
  DIRECTORY_TOOLS,
  findEntry,
  isGranted,
  memberIn,
  missionRef,
  scheduleRef,
  type Member,
  Refusal,
  specIn,
} from '#domain';
import { ApiError } from '../api-error.js';
import { seesTeam, type Caller } from './caller.js';

type Holder = Pick<Member, 'id' | 'permissions'>;

export function forbid(message: string): never {
  throw new ApiError('FORBIDDEN', message);
}

/** What is another team's looks the same as what does not exist. */
export function hide(kind: string, id: string): never {
  throw new ApiError('NOT_FOUND', `There is no ${kind} ${id.slice(0, 100)}.`);
}

/** A schedule names a stored team by its id. */
export const scheduledTeam = ({ team = 'default' }: { team?: unknown }): string | undefined =>
  typeof team === 'string' ? team : undefined;

/** Checks what one request of someone who is not an admin of the whole stack may touch. Reads the log itself. */
export class Reach {
  constructor(
    readonly caller: Caller,
    readonly aggregates: Aggregates,
    readonly bus: Bus,
    /** Whether the request can set agents to work, or tell them anything. */
    private readonly steers: boolean,
  ) {}

  private get free(): boolean {
    return this.caller.teams === undefined && !this.steers;
  }

  /** For what belongs to no team. */
  wholeStack(what: string): void {
    if (this.caller.teams) forbid(`${what} concerns the whole stack, and you are limited to teams.`);
  }

  async mission(id: string): Promise<void> {
    if (this.free) return;
    const mission = await this.aggregates.missions.load(missionRef(id));
    if (!seesTeam(this.caller, mission?.spec.teamId)) hide('mission', id);
    // Whoever it ever had: their threads may be open still, and a fork brings them back.
    if (mission) this.checkPowers([...mission.spec.team.members, ...mission.replaced]);
  }

  async team(idOrName: string): Promise<void> {
    if (this.free) return;
    const directory = await loadDirectory(this.aggregates);
    const team = findEntry(directory.teams.values(), idOrName);
    if (!seesTeam(this.caller, team?.id)) hide('team', idOrName);
    this.checkPowers(team?.members.map(({ agent }) => memberIn(directory, agent, team.id) as Holder) ?? []);
  }

  async agent(id: string): Promise<void> {
    if (this.free) return;
    const { agents, teams } = await loadDirectory(this.aggregates);
    const serves = (team: string) => teams.get(team)?.members.some(({ agent }) => agent === id);
    if (this.caller.teams?.some(serves) === false) hide('agent', id);
    const agent = agents.get(id);
    if (agent) this.checkPowers([agent]);
  }

  async schedule(id: string): Promise<void> {
    if (this.free) return;
    const schedule = await this.aggregates.schedules.load(scheduleRef(id));
    if (!seesTeam(this.caller, schedule && scheduledTeam(schedule.mission))) hide('schedule', id);
    if (!schedule || !this.steers) return;
    try {
      this.checkPowers(
        specIn(await loadDirectory(this.aggregates), schedule.mission, 'unset', Date.now()).team.members,
      );
    } catch (error) {
      // Then it starts nothing.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** A team that is given whole could name any tool, server or pool, and an allowed host may be a private one. */
  async start({ team, teamDefinition, repository, allowedHosts }: Record<string, unknown>): Promise<void> {
    if ((teamDefinition ?? undefined) !== undefined)
      forbid('Only an admin of the whole stack may give a team as a file. Name a stored team.');
    if (Array.isArray(allowedHosts) && allowedHosts.length > 0)
      forbid('Only an admin of the whole stack may allow hosts, which may be inside its network.');
    if (typeof repository === 'string') this.wholeStack('A registered repository');
    if (typeof team !== 'string' && this.caller.teams)
      await this.team('default').catch(() =>
        forbid(`Name one of your teams: ${this.caller.teams?.join(', ')}.`),
      );
    await this.team(typeof team === 'string' ? team : 'default');
  }

  /** Whoever can talk to an agent can use its tools. */
  private checkPowers(members: Holder[]): void {
    if (!this.steers) return;
    const beyond = DIRECTORY_TOOLS.filter((tool) => tool !== 'read_directory' || this.caller.teams);
    for (const { id, permissions } of members) {
      const tool = beyond.find((name) => isGranted(name, [permissions]));
      if (tool) forbid(`"${id}" has the tool ${tool}, so only an admin of the whole stack may direct it.`);
    }
  }
}
