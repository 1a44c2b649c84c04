import { ID, Int, ObjectType } from '@nestjs/graphql';
import { EvidenceKind, ReviewOutcome, VerdictKind } from './enums.js';
import { Always, Maybe } from './fields.js';
import { pageOf } from './paging.js';

@ObjectType()
export class Criterion {
  @Always(ID, 'Stable, unlike its place in the list.') id!: string;
  @Always(String) text!: string;
}

@ObjectType({ description: "A Verifier's tool result. `Mission.evidence` gives its text." })
export class Evidence {
  @Always(ID) id!: string;
  @Always(ID) thread!: string;
  @Always(String) tool!: string;
  @Always(EvidenceKind) kind!: string;
  @Always(ID) snapshot!: string;
  @Maybe(String, 'Why it cannot support a pass.') flaw?: string;
}

@ObjectType()
export class EvidenceText extends Evidence {
  @Always(String, 'As the model wrote them.') arguments!: string;
  @Always(String) output!: string;
}

@ObjectType()
export class Finding {
  @Always(ID, "The id of one of the review's criteria.") criterion!: string;
  @Always(Boolean) met!: boolean;
  @Always(String) note!: string;
  @Always([Evidence]) evidence!: Evidence[];
}

@ObjectType({ description: "One Verifier's place in a review." })
export class Panelist {
  @Always(ID) agent!: string;
  @Maybe(ID) thread?: string;
  @Maybe(VerdictKind) verdict?: string;
  @Always([Finding]) findings!: Finding[];
  @Always([String], "The Verifier's own failures, which are not rejections.") faults!: string[];
}

@ObjectType()
export class CheckResult {
  @Always(String, 'The command, or the name of a check built into the engine.') name!: string;
  @Always(Boolean) passed!: boolean;
  @Always(String) output!: string;
  @Maybe([String], 'What fails nothing by itself, and was put before the Verifiers.') flags?: string[];
  @Maybe(String, 'Why the environment, and not the work, made it fail.') fault?: string;
  @Maybe([String], 'The tests that failed, as far as its output names them.') failures?: string[];
  @Maybe(ID, 'Where `output` is cut down, `GET /missions/ID/logs/LOG` gives the whole.') log?: string;
}

@ObjectType()
export class Override {
  @Always(ID) by!: string;
  @Always(String) note!: string;
}

@ObjectType()
export class Review {
  @Always(ID) id!: string;
  @Always(Int) cycle!: number;
  @Maybe(ID, "Null for the mission's deliverable.") task?: string;
  @Always(Int) attempt!: number;
  @Always(ID) snapshot!: string;
  @Always(String, "The Worker's summary, or the deliverable's text.") text!: string;
  @Always([ID]) producers!: string[];
  @Always([Criterion]) criteria!: Criterion[];
  @Always([String]) checks!: string[];
  @Always([CheckResult], 'Empty until the checks have run.') checkResults!: CheckResult[];
  @Always([Panelist]) panel!: Panelist[];
  @Maybe(ReviewOutcome, 'Null while it is open.') outcome?: string;
  @Maybe(String, 'Why it was rejected, inconclusive or overridden, in a few sentences.') summary?: string;
  @Maybe(Override) override?: Override;
  @Always(Date) openedAt!: Date;
  @Maybe(Date) closedAt?: Date;
}

export const ReviewPage = pageOf(Review);
