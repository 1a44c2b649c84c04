import { ArgsType, Float, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { OverrideVerdict, RefusalCode, Role } from './enums.js';
import { Always, Maybe } from './fields.js';
import { Json, Long } from './scalars.js';
import { TimingInput } from './schedule.js';
import { Limits } from './team.js';

@ObjectType({ description: 'Why a command was not carried out. Nothing was stored.' })
export class Refusal {
  @Always(RefusalCode) code!: string;
  @Always(String) message!: string;
}

@ObjectType({ isAbstract: true })
export abstract class Receipt {
  @Maybe(Refusal, 'Null if the command was accepted, and is durable.') refusal?: Refusal;
  @Maybe(ID, 'What the command made or changed. Null after a refusal.') id?: string;
  @Maybe(String, "The command's place in the log. Null after a refusal.") cursor?: string;
}

@ObjectType()
export class MissionReceipt extends Receipt {
  @Maybe(String, 'The answer to /status.') reply?: string;
}

@ObjectType()
export class ScheduleReceipt extends Receipt {}

@InputType()
export class SettingsInput {
  @Maybe([String], "Replaces the user's criteria.") criteria?: string[];
  @Maybe([String], 'Preferences that agents are told, and that block nothing.') qualitySignals?: string[];
  @Maybe(Float) budgetUsd?: number;
  @Maybe(Long) budgetTokens?: number;
  @Maybe(Limits) limits?: Limits;
  @Maybe(Int, 'Counted from now.') runSeconds?: number;
  @Maybe(String, 'Such as 2027-01-31T18:00:00Z.') endsAt?: string;
  @Maybe(Int) reportEverySeconds?: number;
}

@InputType()
export class MissionInput extends SettingsInput {
  @Always(String) goal!: string;
  @Maybe(String, "A stored team's id or name; `default` if left out.") team?: string;
  @Maybe(Json, 'A whole team, in place of `team`.') teamDefinition?: unknown;
  @Maybe([String], 'Commands that must exit 0 on the deliverable.') checks?: string[];
  @Maybe([String], 'Globs of files that no submission may change.') protect?: string[];
  @Maybe(ID, 'From `PUT /workspaces/KEY`, with the same idempotency key.') snapshot?: string;
  @Maybe(ID, "A registered repository's id or name, in place of `snapshot`.") repository?: string;
  @Maybe(String, 'A command that prepares ignored files.') setup?: string;
  @Maybe([String]) allowedHosts?: string[];
  @Maybe(ID, 'The protocol that the Leader must follow. It chooses one if left out.') protocol?: string;
  @Maybe(Json, 'A simulated population: an object, or YAML or JSON text that holds one.')
  population?: unknown;
  @Maybe(Json, 'A simulated environment, in the same way.') environment?: unknown;
  @Maybe(Boolean) renewBudgetDaily?: boolean;
  @Maybe(Boolean, 'Approves every plan in advance, but never a risky action.') approvePlans?: boolean;
  @Maybe(Boolean, 'Runs in cycles, with a verified result in each.') untilStopped?: boolean;
}

const ADDRESS = '`leader`, or the id of a member, a task or a thread.';

@ArgsType()
export class KeyArgs {
  @Always(String, 'Up to 200 characters. Sending it again has no second effect.') idempotencyKey!: string;
}

@ArgsType()
export class StartArgs extends KeyArgs {
  @Always(MissionInput) input!: MissionInput;
}

@ArgsType()
export class CommandArgs extends KeyArgs {
  @Always(ID) mission!: string;
}

@ArgsType()
export class PromptArgs extends CommandArgs {
  @Always(String) text!: string;
  @Maybe(String, `${ADDRESS} \`all\` is a broadcast. The default is \`leader\`.`) to?: string;
  @Maybe(Boolean, "Also ends the recipient's current turn.") interrupt?: boolean;
}

@ArgsType()
export class SpawnArgs extends CommandArgs {
  @Always(String) brief!: string;
  @Maybe(ID, 'The default Worker if left out.') agent?: string;
  @Maybe(Boolean, 'It only reads, and gives one answer.') consult?: boolean;
}

@ArgsType()
export class AbortArgs extends CommandArgs {
  @Always(String, ADDRESS) target!: string;
}

@ArgsType()
export class KillArgs extends AbortArgs {
  @Maybe(String) reason?: string;
}

@ArgsType()
export class RequestArgs extends CommandArgs {
  @Maybe(ID, 'May be left out while only one is open.') request?: string;
}

@ArgsType()
export class RejectArgs extends RequestArgs {
  @Maybe(String) comment?: string;
}

@ArgsType()
export class AnswerArgs extends RequestArgs {
  @Always(String) text!: string;
}

@ArgsType()
export class OverrideArgs extends CommandArgs {
  @Maybe(ID, 'The deliverable if left out.') task?: string;
  @Always(OverrideVerdict) verdict!: 'pass' | 'fail';
  @Always(String) note!: string;
}

@ArgsType()
export class SettingsArgs extends CommandArgs {
  @Always(SettingsInput) settings!: SettingsInput;
}

@ArgsType()
export class LeadArgs extends CommandArgs {
  @Always(ID) agent!: string;
}

@ArgsType()
export class JoinArgs extends CommandArgs {
  @Always(ID, "A stored agent's id.") agent!: string;
  @Maybe(Role, '`worker` (the default) or `verifier`. A swap keeps the role.') role?: string;
  @Maybe(ID, 'The member whose place it takes. Name the agent itself to take up its present settings.')
  replaces?: string;
}

@ArgsType()
export class SignalArgs extends CommandArgs {
  @Always(String) name!: string;
  @Maybe(String) data?: string;
}

@ArgsType()
export class StopArgs extends CommandArgs {
  @Maybe(String) reason?: string;
}

@ArgsType()
export class CreateScheduleArgs extends StartArgs {
  @Always(TimingInput) timing!: TimingInput;
}

@ArgsType()
export class ScheduleArgs extends KeyArgs {
  @Always(ID) schedule!: string;
}
