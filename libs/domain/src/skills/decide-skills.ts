import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '../log/commit.js';
import { changed, Decision, known, type CommitContext, type Decider, type OfType } from '../log/decider.js';
import { refuse } from '../log/refusal.js';
import {
  currentVersion,
  draftsOf,
  NO_SKILLS,
  SKILL_BOUNDS,
  type Proposal,
  type ProposalStatus,
  type SkillCommand,
  type SkillContent,
  type SkillEvent,
  type Skills,
} from './skill.js';

type SkillDecision = Decision<Skills, SkillEvent>;

function evolve(state: Skills | undefined, event: SkillEvent, { now: at, actor: by }: CommitContext): Skills {
  return changed(state ?? NO_SKILLS, ({ skills, proposals }) => {
    switch (event.type) {
      case 'skillSaved': {
        const { type, name, ...content } = event;
        const versions = skills.get(name)?.versions ?? [];
        const version = { ...content, number: versions.length + 1, at, by };
        return void skills.set(name, { name, deleted: false, versions: [...versions, version] });
      }
      case 'skillDeleted':
        return void Object.assign(known(skills.get(event.name), event.name), { deleted: true });
      case 'skillProposed': {
        const { type, ...proposal } = event;
        return void proposals.set(event.id, { ...proposal, status: 'draft', at, reviews: [] });
      }
      case 'proposalReviewed': {
        const { type, proposal: id, ...review } = event;
        const proposal = known(proposals.get(id), id);
        proposal.reviews = [...proposal.reviews.filter(({ agent }) => agent !== review.agent), review];
        return;
      }
      case 'proposalStatusChanged':
        known(proposals.get(event.proposal), event.proposal).status = event.status;
    }
  });
}

const isFull = ({ skills }: Skills, name: string): boolean =>
  !skills.has(name) &&
  skills
    .values()
    .filter(({ deleted }) => !deleted)
    .toArray().length >= SKILL_BOUNDS.skills;

function save(
  decision: SkillDecision,
  name: string,
  { description, files }: SkillContent,
  proposal?: string,
): void {
  if (isDeepStrictEqual(currentVersion(decision.state, name)?.files, files)) return;
  if (isFull(decision.state, name))
    refuse('limit', `There may be ${SKILL_BOUNDS.skills} skills. Delete one first.`);
  decision.emit({ type: 'skillSaved', name, description, files, proposal });
}

function conclude(decision: SkillDecision, proposal: Proposal, status: ProposalStatus): void {
  decision.emit({ type: 'proposalStatusChanged', proposal: proposal.id, status });
  if (status === 'accepted') save(decision, proposal.name, proposal, proposal.id);
}

function propose(
  decision: SkillDecision,
  { type, assigned, ...proposed }: OfType<SkillCommand, 'propose'>,
): void {
  const { name, work } = proposed;
  const current = currentVersion(decision.state, name);
  if (current && !assigned.includes(name))
    refuse('forbidden', `"${name}" is a skill that you do not have. Choose another name.`);
  if (isDeepStrictEqual(current?.files, proposed.files)) refuse('invalid', 'That is the skill as it is now.');
  const drafts = draftsOf(decision.state, work.mission);
  const earlier = drafts.find((draft) => draft.name === name);
  if (earlier) conclude(decision, earlier, 'lapsed');
  else if (drafts.length >= SKILL_BOUNDS.proposalsPerMission)
    refuse('limit', `A mission may propose ${SKILL_BOUNDS.proposalsPerMission} skills, and this one has.`);
  decision.emit({ type: 'skillProposed', ...proposed, basedOn: current?.number ?? 0 });
}

/** A Verifier's word is enough only for what no outside text has touched, and only over the version that it saw. */
function close(decision: SkillDecision, command: OfType<SkillCommand, 'close'>): void {
  for (const draft of draftsOf(decision.state, command.mission)) {
    const { work, reviews, name, basedOn } = draft;
    if (work.version > command.version) continue;
    const newest = decision.state.skills.get(name)?.versions.length ?? 0;
    const unopposed = reviews.length > 0 && reviews.every(({ accept }) => accept);
    const accepted = unopposed && !command.exposed && !work.exposed && newest === basedOn;
    const outcome = accepted && !isFull(decision.state, name) ? 'accepted' : 'open';
    conclude(decision, draft, command.verified ? outcome : 'lapsed');
  }
}

function judge(decision: SkillDecision, command: OfType<SkillCommand, 'review' | 'rule'>): void {
  const { proposal: id, accept } = command;
  const proposal = decision.state.proposals.get(id) ?? refuse('notFound', `There is no proposal ${id}.`);
  if (command.type === 'rule') {
    const status = accept ? 'accepted' : 'rejected';
    if (proposal.status === status) return;
    if (proposal.status !== 'open')
      refuse(
        'conflict',
        `This proposal is ${proposal.status}. Only an open one, from a verified mission, is decided.`,
      );
    return conclude(decision, proposal, status);
  }
  const { id: agent } = decision.context.actor;
  if (
    proposal.work.mission !== command.mission ||
    proposal.status !== 'draft' ||
    proposal.work.agent === agent
  )
    refuse('forbidden', 'This proposal is not yours to judge.');
  decision.emit({ type: 'proposalReviewed', proposal: id, agent, accept, note: command.note });
}

const SENDERS: Partial<Record<SkillCommand['type'], Actor['kind']>> = {
  propose: 'agent',
  review: 'agent',
  close: 'engine',
};

function decide(state: Skills | undefined, command: SkillCommand, context: CommitContext): SkillEvent[] {
  const sender = SENDERS[command.type] ?? 'person';
  if (context.actor.kind !== sender) refuse('forbidden', `Only a ${sender} may do this to a skill.`);
  const decision = new Decision(state ?? NO_SKILLS, context, evolve);
  if (command.type === 'save') save(decision, command.name, command);
  else if (command.type === 'propose') propose(decision, command);
  else if (command.type === 'close') close(decision, command);
  else if ('proposal' in command) judge(decision, command);
  else {
    const { name } = command;
    const { versions, deleted } =
      state?.skills.get(name) ?? refuse('notFound', `There is no skill "${name}".`);
    if (command.type === 'restore') {
      const old = versions[command.version - 1];
      save(decision, name, old ?? refuse('notFound', `"${name}" has versions 1 to ${versions.length}.`));
    } else if (!deleted) decision.emit({ type: 'skillDeleted', name });
  }
  if (!state && decision.events.length === 0) refuse('notFound', 'There are no skills.');
  return decision.events;
}

export const skillsDecider: Decider<Skills, SkillCommand, SkillEvent> = { decide, evolve };
