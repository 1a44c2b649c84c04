import {
  agentIn,
  categoryIn,
  DEFAULT_LIMITS,
  NO_MODEL,
  teamsOf,
  withOverrides,
  type Agent,
  type Category,
  type Listing,
  type Membership,
  type Stamped,
  type StoredTeam,
} from '#domain';

export interface ModelCheck {
  defaultModel: string | undefined;
  problemWith(model: string): string | undefined;
}

export function entryView<Entry>({ stamp, ...entry }: Stamped<Entry>) {
  const { createdAt, updatedAt, updatedBy } = stamp;
  return { ...entry, createdAt: new Date(createdAt), updatedAt: new Date(updatedAt), updatedBy };
}

/** One reading of the directory, in the API's shapes. What takes a search is worked out only if asked for. */
export class DirectoryViews {
  constructor(
    readonly directory: Listing,
    readonly liveTeams: string[],
    private readonly models: ModelCheck,
  ) {}

  agent(agent: Stamped<Agent>) {
    const { directory } = this;
    return {
      ...entryView(agent),
      modelProblem: this.problemWith(agent.model),
      get teams() {
        return teamsOf(directory, agent.id);
      },
    };
  }

  category(category: Category) {
    const { teams } = this.directory;
    return {
      ...category,
      get teamCount() {
        return [...teams.values()].filter((team) => team.category === category.id).length;
      },
    };
  }

  team(team: Stamped<StoredTeam>) {
    const members = team.members.map((member) => this.member(team, member));
    return {
      ...entryView(team),
      category: this.category(categoryIn(this.directory, team.category)),
      members,
      memberCount: members.length,
      limits: { ...DEFAULT_LIMITS, ...team.limits },
      live: this.liveTeams.includes(team.id),
      modelProblem: members.find(({ modelProblem }) => modelProblem !== undefined)?.modelProblem,
    };
  }

  private member({ lead }: StoredTeam, membership: Membership) {
    const agent = agentIn(this.directory, membership.agent);
    const { model = this.models.defaultModel, reasoning, modes } = withOverrides(agent, membership);
    const { rag, work } = membership.modes;
    return {
      ...{ ...membership, model, reasoning, modes },
      agent: this.agent(agent),
      isLead: agent.id === lead,
      memorySearch: rag === undefined ? 'team' : rag ? 'on' : 'off',
      workMode: work === undefined ? 'team' : work ? 'work' : 'off',
      overrides: membership,
      modelProblem: this.problemWith(model),
    };
  }

  private problemWith(model = this.models.defaultModel): string | undefined {
    return model === undefined ? NO_MODEL : this.models.problemWith(model);
  }
}
