import { Inject } from '@nestjs/common';
import { Context, ID, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { Aggregates, loadDirectory, parseSkill, skillFile, storeSkill, type Bus } from '#core';
import {
  currentVersion,
  NO_SKILLS,
  SKILL_FILE,
  SKILLS,
  type Actor,
  type SkillCommand,
  type SkillContent as Content,
} from '#domain';
import { BUS } from '#platform';
import { ReadModels, type SkillDocument } from '#read-models';
import { READS } from '../access/limits.js';
import { Who, type Caller } from '../access/caller.js';
import { Needs } from '../access/needs.js';
import { visibleDirectory, visibleMissions } from '../access/visible.js';
import { Receipts } from '../commands/receipts.js';
import { Lookups } from '../reads/lookups.js';
import { Pages } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import type { KeyArgs } from '../schema/commands.js';
import { ListArgs, LookupArgs } from '../schema/queries.js';
import { MemoryReceipt } from './schema/lessons.js';
import {
  DecideProposalArgs,
  ProposalsArgs,
  RestoreSkillArgs,
  SaveSkillArgs,
  Skill,
  SkillArgs,
  SkillContent,
  SkillPage,
  SkillProposalPage,
} from './schema/skills.js';

const dated = <Entry extends { at: number }>(entry: Entry) => ({
  ...entry,
  content: entry,
  at: new Date(entry.at),
});

function viewOf({ name, versions: all }: SkillDocument) {
  const versions = all.map(dated).reverse();
  return { name, versions, current: versions[0] };
}

@Resolver(() => SkillContent)
export class SkillContentResolver {
  constructor(@Inject(BUS) private readonly bus: Bus) {}

  @ResolveField(() => String, { description: 'Its SKILL.md.', ...READS })
  async text(@Parent() content: Content) {
    return new TextDecoder().decode(await skillFile(this.bus.blobs, content));
  }
}

@Resolver(() => Skill)
export class SkillsResolver {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly receipts: Receipts,
    private readonly lookups: Lookups,
    private readonly pages: Pages,
    private readonly store: ReadModels,
    @Inject(BUS) private readonly bus: Bus,
  ) {}

  @Query(() => SkillPage)
  @Needs('viewer', 'anyTeam')
  async skills(@Given() args: ListArgs) {
    await this.lookups.awaitOwner(SKILLS, args);
    const page = await this.pages.of('skills', { deleted: false }, args);
    return { ...page, nodes: page.nodes.map(viewOf) };
  }

  @Query(() => Skill, { nullable: true, description: '`id` is its name.', ...READS })
  @Needs('viewer', 'anyTeam')
  async skill(@Given() args: LookupArgs) {
    await this.lookups.awaitOwner(SKILLS, args);
    const skill = await this.store.get('skills', SKILLS.ownerId, args.id);
    return skill?.deleted === false ? viewOf(skill) : null;
  }

  @ResolveField(() => [ID], {
    description: 'The stored agents that have it. Set their `skills` to change that.',
    ...READS,
  })
  async agents(@Parent() { name }: Skill, @Who() caller: Caller) {
    const { agents } = visibleDirectory(await loadDirectory(this.aggregates), caller);
    return [...agents.values()].filter(({ skills }) => skills?.includes(name)).map(({ id }) => id);
  }

  @Query(() => SkillProposalPage, { description: 'Newest first.' })
  @Needs('viewer', 'anyTeam')
  async skillProposals(@Given() args: ProposalsArgs, @Who() { teams }: Caller) {
    await this.lookups.awaitOwner(SKILLS, args);
    const from = () =>
      this.store.collections
        .of('proposals')
        .distinct('mission', args.mission === undefined ? {} : { mission: args.mission });
    const mission = teams ? await visibleMissions(this.store, teams, await from()) : args.mission;
    const page = await this.pages.of(
      'proposals',
      { status: args.status, mission },
      { ...args, newestFirst: true },
    );
    return { ...page, nodes: page.nodes.map(dated) };
  }

  @Mutation(() => MemoryReceipt, {
    description:
      'A new skill, or a new version that keeps its other files. `POST /skills` takes a whole folder.',
  })
  @Needs('admin')
  async saveSkill(@Given() args: SaveSkillArgs, @Context('actor') actor: Actor) {
    const content = Buffer.from(args.text);
    const receipt = await this.send('save', args, actor, async () => {
      const skills = (await this.aggregates.skills.load(SKILLS)) ?? NO_SKILLS;
      const kept = currentVersion(skills, parseSkill(content).head.name)?.files;
      return { type: 'save', ...(await storeSkill(this.bus.blobs, new Map([[SKILL_FILE, content]]), kept)) };
    });
    return receipt.refusal ? receipt : { ...receipt, id: parseSkill(content).head.name };
  }

  @Mutation(() => MemoryReceipt, {
    description: 'Adds an earlier version as the newest, also to a deleted skill.',
  })
  @Needs('admin')
  restoreSkill(@Given() args: RestoreSkillArgs, @Context('actor') actor: Actor) {
    const { name, version } = args;
    return this.send('restore', args, actor, () => ({ type: 'restore', name, version }), name);
  }

  @Mutation(() => MemoryReceipt, { description: 'Its versions are kept.' })
  @Needs('admin')
  deleteSkill(@Given() args: SkillArgs, @Context('actor') actor: Actor) {
    return this.send('delete', args, actor, () => ({ type: 'delete', name: args.name }), args.name);
  }

  @Mutation(() => MemoryReceipt)
  @Needs('admin')
  decideSkillProposal(@Given() args: DecideProposalArgs, @Context('actor') actor: Actor) {
    const { proposal, accept } = args;
    return this.send('rule', args, actor, () => ({ type: 'rule', proposal, accept }), proposal);
  }

  private async send(
    type: SkillCommand['type'],
    { idempotencyKey: key, ...input }: KeyArgs,
    actor: Actor,
    prepare: () => SkillCommand | Promise<SkillCommand>,
    id?: string,
  ): Promise<MemoryReceipt> {
    const receipt = await this.receipts.for({ to: SKILLS, actor, key, type, input }, async (envelope) =>
      this.aggregates.skills.execute(SKILLS, await prepare(), envelope),
    );
    return receipt.refusal ? receipt : { ...receipt, id };
  }
}
