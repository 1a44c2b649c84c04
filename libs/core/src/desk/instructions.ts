import {
  conversationRef,
  HELP,
  instructionIn,
  known,
  Refusal,
  refuse,
  saidIn,
  type ChoiceAction,
  type Conversation,
  type Instruction,
  type MissionCommand,
  type PersonEntry,
  type Post,
  type PostedEntry,
} from '#domain';
import { ENGINE } from '../post-office.js';
import { loadDirectory } from '../start-mission.js';
import { accepted } from './accepted.js';
import { DeskActions, type DeskDependencies } from './desk-actions.js';

interface Handled {
  posts: Post[];
  invitesRevision?: boolean;
}

const notice = (text: string): Handled => ({ posts: [{ kind: 'notice', text }] });
/** The mission's own news tells what came of it. */
const SILENT: Handled = { posts: [] };

export const STEERED = { pause: 'is paused.', resume: 'goes on.', stop: 'is stopping.' };

function commandFor(action: ChoiceAction, { request }: PostedEntry): MissionCommand {
  if (action.type === 'budget')
    return {
      type: 'changeSettings',
      settings: { budgetUsd: action.budgetUsd, budgetTokens: action.budgetTokens },
    };
  if (action.type === 'answer') return { ...action, request };
  if (action.type === 'resume' || action.type === 'stop') return { type: action.type };
  return { type: action.type === 'approve' ? 'approve' : 'reject', request };
}

async function decide(
  actions: DeskActions,
  instruction: Extract<Instruction, { asked: unknown }>,
  said: PersonEntry,
): Promise<Handled> {
  const { asked } = instruction;
  const mission = known(asked.mission, "a decision's mission");
  if (asked.settled !== undefined)
    refuse('conflict', `That was settled before your answer came. ${asked.settled}`);
  const needsApproval = asked.choices?.some(({ id }) => id === 'approve');
  if (instruction.type === 'respond') {
    const text = `${instruction.text}\n\n${await actions.share(mission, [said])}`.trim();
    const { request } = asked;
    await actions.send(
      mission,
      needsApproval ? { type: 'reject', request, comment: text } : { type: 'answer', request, text },
    );
  } else if (instruction.action.type === 'revise')
    return {
      ...notice(needsApproval ? 'Write what should change.' : 'Write your answer.'),
      invitesRevision: true,
    };
  else await actions.send(mission, commandFor(instruction.action, asked));
  return SILENT;
}

async function carryOut(
  uses: DeskDependencies,
  conversation: Conversation,
  said: PersonEntry,
): Promise<Handled> {
  const actions = new DeskActions(uses, conversation, said.from, `${conversation.id}/${said.number}`);
  const instruction = instructionIn(conversation, said) ?? { type: 'help' };
  switch (instruction.type) {
    case 'help':
      return notice(HELP);
    case 'forget':
      return notice('Missions that start from now on do without the files attached so far.');
    case 'unclear':
      return notice(instruction.why);
    case 'team': {
      const { teams } = await loadDirectory(uses.aggregates);
      const name = teams.get(conversation.team)?.name ?? conversation.team;
      const others = conversation.place
        ? `"/team NAME" picks another for this chat: ${[...teams.keys()].slice(0, 50).join(', ')}.`
        : 'For another, open a new conversation.';
      const text = `You are talking to the team "${name}". ${others}`;
      return { posts: [{ kind: 'notice', text, namesTeams: conversation.place && true }] };
    }
    case 'status':
      return { posts: [await actions.status(instruction.mission)] };
    case 'mission':
      if (said.files.some(({ problem }) => problem !== undefined))
        refuse('invalid', 'The mission was not started, since a file of its message was not kept.');
      await actions.start({ goal: instruction.goal });
      return SILENT;
    case 'choose':
    case 'respond':
      return decide(actions, instruction, said);
    case 'budget': {
      const { number, mission } = await actions.mission(instruction.mission);
      const { budgetUsd, budgetTokens } = instruction;
      await actions.send(mission.id, { type: 'changeSettings', settings: { budgetUsd, budgetTokens } });
      return notice(
        `Mission ${number} may now spend ${budgetUsd === undefined ? `${budgetTokens?.toLocaleString('en') ?? ''} tokens` : `$${budgetUsd}`}.`,
      );
    }
    default: {
      const { number, mission } = await actions.mission(instruction.mission);
      await actions.send(mission.id, { type: instruction.type });
      return notice(`Mission ${number} ${STEERED[instruction.type]}`);
    }
  }
}

/** Carries out a press, a typed command or an answer. No model is asked, so only a person's own word approves. */
export async function handleInstruction(uses: DeskDependencies, id: string, entry: number): Promise<void> {
  const { conversations } = uses.aggregates;
  const conversation = await conversations.load(conversationRef(id));
  if (!conversation?.waiting.engine.includes(entry)) return;
  const handled = await carryOut(uses, conversation, saidIn(conversation, entry)).catch((error: unknown) => {
    if (error instanceof Refusal) return notice(error.message);
    throw error;
  });
  await accepted(
    conversations.execute(conversationRef(id), { type: 'handle', entry, ...handled }, { actor: ENGINE }),
  );
}
