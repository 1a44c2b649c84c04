import { ArgsType, ID, Int, ObjectType } from '@nestjs/graphql';
import type * as domain from '#domain';
import { Actor } from '../../schema/activity.js';
import { KeyArgs } from '../../schema/commands.js';
import { enumOf } from '../../schema/enums.js';
import { Always, Maybe } from '../../schema/fields.js';
import { pageOf } from '../../schema/paging.js';
import { ListArgs } from '../../schema/queries.js';
import { Work } from './lessons.js';

const ProposalStatus = enumOf<domain.ProposalStatus>(
  'ProposalStatus',
  '`draft`: its mission is going on. `open`: that was verified, and a person may decide. `lapsed`: it never was.',
)('draft', 'open', 'accepted', 'rejected', 'lapsed');

@ObjectType()
export class SkillFile {
  @Always(String) path!: string;
  @Always(Int) bytes!: number;
}

@ObjectType()
export class SkillContent {
  @Always(String) description!: string;
  @Always([SkillFile]) files!: SkillFile[];
}

@ObjectType()
export class SkillVersion {
  @Always(Int) number!: number;
  @Always(SkillContent) content!: SkillContent;
  @Always(Date) at!: Date;
  @Always(Actor, 'The engine, where a Verifier accepted it.') by!: Actor;
  @Maybe(ID) proposal?: string;
}

@ObjectType({
  description: 'A folder in the Agent Skills format. `GET /skills/NAME?version=N` gives it as a zip file.',
})
export class Skill {
  @Always(ID) name!: string;
  @Always(SkillVersion, 'The one in use.') current!: SkillVersion;
  @Always([SkillVersion], 'Newest first.') versions!: SkillVersion[];
}

export const SkillPage = pageOf(Skill);

@ObjectType()
export class ProposalReview {
  @Always(ID) agent!: string;
  @Always(Boolean) accept!: boolean;
  @Always(String) note!: string;
}

@ObjectType()
export class SkillProposal {
  @Always(ID) id!: string;
  @Always(ID) name!: string;
  @Always(SkillContent) content!: SkillContent;
  @Always(String) reason!: string;
  @Always(Int, 'The version that it improves on, or 0 for a new skill.') basedOn!: number;
  @Always(Work) work!: Work;
  @Always(ProposalStatus) status!: string;
  @Always([ProposalReview]) reviews!: ProposalReview[];
  @Always(Date) at!: Date;
}

export const SkillProposalPage = pageOf(SkillProposal);

@ArgsType()
export class ProposalsArgs extends ListArgs {
  @Maybe([ProposalStatus]) status?: domain.ProposalStatus[];
  @Maybe(ID) mission?: string;
}

@ArgsType()
export class SaveSkillArgs extends KeyArgs {
  @Always(String, 'The whole of its SKILL.md.') text!: string;
}

@ArgsType()
export class SkillArgs extends KeyArgs {
  @Always(ID) name!: string;
}

@ArgsType()
export class RestoreSkillArgs extends SkillArgs {
  @Always(Int) version!: number;
}

@ArgsType()
export class DecideProposalArgs extends KeyArgs {
  @Always(ID) proposal!: string;
  @Always(Boolean) accept!: boolean;
}
