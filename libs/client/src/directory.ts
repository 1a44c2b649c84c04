import { found } from './errors.js';
import type {
  AgentChanges,
  MemberChanges,
  MemberInput,
  OnClash,
  RepositoryInput,
  TeamChanges,
} from './generated/inputs.js';
import type { AgentSummary, Category, Repository, TeamSummary } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import { allPages, type Transport } from './transport.js';

type Search = { search?: string } & CallOptions;
type Import = { onClash?: OnClash } & CommandOptions;

/** The stored agents, teams, categories and repositories.  */
export class Directory {
  constructor(private readonly transport: Transport) {}

  agents({ search, signal }: Search = {}): AsyncIterable<AgentSummary> {
    return allPages(
      async (after) => (await this.transport.query('agents', { search, after }, { signal })).agents,
    );
  }

  async agent(id: string, options?: CallOptions): Promise<AgentSummary> {
    return found((await this.transport.query('agent', { id }, options)).agent, 'agent', id);
  }

  teams({ search, signal }: Search = {}): AsyncIterable<TeamSummary> {
    return allPages(
      async (after) => (await this.transport.query('teams', { search, after }, { signal })).teams,
    );
  }

  async categories(options?: CallOptions): Promise<Category[]> {
    return (await this.transport.query('categories', {}, options)).categories;
  }

  async repositories(options?: CallOptions): Promise<Repository[]> {
    return (await this.transport.query('repositories', {}, options)).repositories;
  }

  /** As YAML. */
  async export(kind: 'agent' | 'team', id: string, options?: CallOptions): Promise<string> {
    const { yaml } = await this.transport.query(
      kind === 'team' ? 'exportTeam' : 'exportAgent',
      { id },
      options,
    );
    return found(yaml, kind, id);
  }

  import(kind: 'agent' | 'team', yaml: string, options?: Import): Promise<Receipt> {
    return this.transport.command(kind === 'team' ? 'importTeam' : 'importAgent', { ...options, yaml });
  }

  updateAgent(agent: string, changes: AgentChanges, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('updateAgent', { ...options, agent, changes });
  }

  deleteAgent(agent: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('deleteAgent', { ...options, agent });
  }

  updateTeam(team: string, changes: TeamChanges, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('updateTeam', { ...options, team, changes });
  }

  deleteTeam(team: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('deleteTeam', { ...options, team });
  }

  addMember(team: string, member: MemberInput, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('addMember', { ...options, team, member });
  }

  updateMember(
    team: string,
    agent: string,
    changes: MemberChanges,
    options?: CommandOptions,
  ): Promise<Receipt> {
    return this.transport.command('updateMember', { ...options, team, agent, changes });
  }

  removeMember(team: string, agent: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('removeMember', { ...options, team, agent });
  }

  createCategory(name: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('createCategory', { ...options, name });
  }

  renameCategory(category: string, name: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('renameCategory', { ...options, category, name });
  }

  deleteCategory(category: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('deleteCategory', { ...options, category });
  }

  createRepository(input: RepositoryInput, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('createRepository', { ...options, input });
  }

  deleteRepository(repository: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('deleteRepository', { ...options, repository });
  }
}
