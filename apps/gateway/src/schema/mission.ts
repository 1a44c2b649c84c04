import { ID, Int, ObjectType } from '@nestjs/graphql';
import { Actor } from './activity.js';
import { MissionStatus, Verification, WaitingFor } from './enums.js';
import { Always, Maybe } from './fields.js';
import { pageOf } from './paging.js';
import { CheckResult, Criterion } from './review.js';
import { MissionTeam } from './team.js';
import { Budget, Overhead, Usage } from './usage.js';
import { ProtocolRun } from './protocol-run.js';

@ObjectType()
export class MissionCriterion extends Criterion {
  @Always(String, '`user` or `plan`.') source!: string;
  @Always(Boolean, 'A Verifier of the deliverable has found it met in this cycle.') met!: boolean;
}

@ObjectType()
export class Result {
  @Always(String, 'The deliverable.') text!: string;
  @Always(Verification) verification!: string;
  @Always(ID) snapshot!: string;
  @Maybe(ID, 'The review that passed it.') review?: string;
  @Always(Boolean, 'This cycle found nothing new.') unchanged!: boolean;
  @Always(Int) cycle!: number;
  @Always(Date) publishedAt!: Date;
}

export const ResultPage = pageOf(Result);

@ObjectType()
export class ProjectCommand {
  @Always(String, '`test`, `lint`, `build` or `format`.') kind!: string;
  @Always(String) command!: string;
  @Always(String, 'The file that shows it.') source!: string;
}

@ObjectType({ description: 'What a repository says about how to work on it.' })
export class Survey {
  @Maybe(String, 'Its AGENTS.md.') instructions?: string;
  @Always([ProjectCommand]) commands!: ProjectCommand[];
  @Maybe(String, 'Inferred from its lockfile. It is used where the mission has no `setup`.') setup?: string;
  @Always([String]) notes!: string[];
}

@ObjectType()
export class Mission {
  @Always(ID) id!: string;
  @Always(String) goal!: string;
  @Always(MissionStatus) status!: string;

  @Maybe(WaitingFor) waitingFor?: string;
  @Always(String, 'The status and the tasks, in a few sentences.') progress!: string;
  @Always(Actor) startedBy!: Actor;
  @Always(Date) startedAt!: Date;
  @Always(Date) updatedAt!: Date;
  @Maybe(Date) endedAt?: Date;
  @Maybe(Date) deadline?: Date;
  @Always(Int, 'Counts from 1. Only a mission that runs until stopped has more than one.') cycle!: number;
  @Always(MissionTeam) team!: MissionTeam;
  @Always([MissionCriterion]) criteria!: MissionCriterion[];
  @Always([String]) qualitySignals!: string[];
  @Always([String]) checks!: string[];
  @Always([String]) protect!: string[];
  @Maybe(String) setup?: string;
  @Always([String]) allowedHosts!: string[];
  @Always(Boolean) approvePlans!: boolean;
  @Always(Boolean) untilStopped!: boolean;
  @Maybe(Int) reportEverySeconds?: number;
  @Always(ID, 'All verified work that has been merged so far.') snapshot!: string;
  @Maybe(Result, 'The latest result. It stays through a follow-up and a later cycle.') result?: Result;
  @Always(Usage) usage!: Usage;
  @Always(Budget) budget!: Budget;
  @Maybe(ProtocolRun, "Null until this cycle's first plan is accepted.") protocol?: ProtocolRun;
  @Always(Overhead) overhead!: Overhead;
  @Always(ID, 'The files that it began with.') base!: string;
  @Maybe(Survey, 'Where its team works on repositories, and it began with files.') survey?: Survey;
  @Maybe([CheckResult], 'The checks on the untouched files. Null until they have run.')
  baseline?: CheckResult[];
}

export const MissionPage = pageOf(Mission);
