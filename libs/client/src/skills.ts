import { Directory } from './directory.js';
import { found } from './errors.js';
import type { ProposalStatus } from './generated/inputs.js';
import type { Skill, SkillProposal, SkillSummary } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import { allPages, route, type Transport } from './transport.js';

/** The one in use by default. */
type Version = { version?: number } & CallOptions;

/** Skills in the Agent Skills format, their versions, and those that agents propose. */
export class Skills {
  constructor(private readonly transport: Transport) {}

  list(options?: CallOptions): AsyncIterable<SkillSummary> {
    return allPages(async (after) => (await this.transport.query('skills', { after }, options)).skills);
  }

  async get(id: string, options?: CallOptions): Promise<Skill> {
    return found((await this.transport.query('skill', { id }, options)).skill, 'skill', id);
  }

  /** Its SKILL.md. */
  async text(id: string, { version, signal }: Version = {}): Promise<string> {
    const { current } = found(
      (await this.transport.query('skillText', { id }, { signal })).skill,
      'skill',
      id,
    );
    if (version === undefined || version === current.number) return current.content.text;
    const { skill } = await this.transport.query('skillTexts', { id }, { signal });
    const earlier = skill?.versions.find(({ number }) => number === version) ?? null;
    return found(earlier, `version ${version} of`, id).content.text;
  }

  /**
   * Stores a skill, or a new version of it. The same files again make none.
   * @param content A SKILL.md, or a zip file of the skill's folder. See `packSkill`.
   */
  import(content: Uint8Array, options?: CallOptions): Promise<{ name: string; version: number }> {
    return this.transport.upload('POST', '/skills', content, options);
  }

  /** As a zip file. See `unpackSkill`. */
  async export(name: string, { version, signal }: Version = {}): Promise<Buffer> {
    return (await this.transport.download(route(['skills', name], { version }), { signal })).content;
  }

  /** From the text of a SKILL.md. A new version keeps the skill's other files. */
  save(text: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('saveSkill', { ...options, text });
  }

  /** Adds an earlier version as the newest, also to a deleted skill. */
  restore(name: string, version: number, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('restoreSkill', { ...options, name, version });
  }

  /** Its versions are kept. */
  delete(name: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('deleteSkill', { ...options, name });
  }

  /** Gives the ids of the agents that did not have it. An unknown skill or agent changes none. */
  async assign(name: string, agents: string[], options?: CallOptions): Promise<string[]> {
    await this.get(name, options);
    return this.change(agents, (skills) => [...new Set([...skills, name])], options);
  }

  /** Gives the ids of the agents that had it. */
  unassign(name: string, agents: string[], options?: CallOptions): Promise<string[]> {
    return this.change(agents, (skills) => skills.filter((other) => other !== name), options);
  }

  /** Newest first. */
  proposals({
    signal,
    ...filter
  }: { status?: ProposalStatus[]; mission?: string } & CallOptions = {}): AsyncIterable<SkillProposal> {
    return allPages(
      async (after) =>
        (await this.transport.query('skillProposals', { ...filter, after }, { signal })).skillProposals,
    );
  }

  accept(proposal: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('decideSkillProposal', { ...options, proposal, accept: true });
  }

  reject(proposal: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('decideSkillProposal', { ...options, proposal, accept: false });
  }

  private async change(
    ids: string[],
    edit: (skills: string[]) => string[],
    { signal }: CallOptions = {},
  ): Promise<string[]> {
    const directory = new Directory(this.transport);
    const agents = await Promise.all([...new Set(ids)].map((id) => directory.agent(id, { signal })));
    const changed: string[] = [];
    for (const agent of agents) {
      const before = agent.skills ?? [];
      const skills = edit(before);
      if (skills.length === before.length) continue;
      changed.push((await directory.updateAgent(agent.id, { skills }, { signal })).id);
    }
    return changed;
  }
}
