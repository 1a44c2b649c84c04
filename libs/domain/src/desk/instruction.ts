import { postedIn, type Conversation, type PostedEntry, type Said } from './conversation.js';
import { type ChoiceAction, type Choice } from './news.js';

/** What the engine does with a message by itself, with no model. `mission` is a number in the conversation. */
export type Instruction =
  | { type: 'help' | 'team' | 'forget' }
  | { type: 'unclear'; why: string }
  | { type: 'status' | 'pause' | 'resume' | 'stop'; mission?: number }
  | { type: 'budget'; mission?: number; budgetUsd?: number; budgetTokens?: number }
  | { type: 'mission'; goal: string }
  | { type: 'choose'; asked: PostedEntry; action: ChoiceAction }
  /** Typed words that answer a question, or send back what waits for approval. */
  | { type: 'respond'; asked: PostedEntry; text: string };

export const HELP = `Write what you want, and the team's lead answers, starts a mission, or passes your words to one that is running. Attached files become the missions' knowledge. These need no model:
/status - how the missions stand
/mission GOAL - start a mission with exactly that goal
/pause, /resume, /stop - add the mission's number, as in "/stop #2", if several are open
/budget $20, /budget 8000000 tokens - set a mission's cap
/forget - later missions do without the files attached so far
/team - the team that you are talking to`;

const ASKS_STATUS = /^(status|progress|any (news|updates?|progress)|how(['’]?s| is) it going)\s*[?.!]*$/i;
const AGREES =
  /^(?!please|thank)((yes|y|okay|ok|sure|approved?( it)?|lgtm|go( ahead)?|looks good|please|thanks|thank you|好的?|可以|同意|👍)[\s,.!。！]*)+$/iu;
const DECLINES = /^(?!thank)((no|n|reject(ed)?( it)?|thanks|thank you)[\s,.!]*)+$/i;
const AMOUNT = /^(\$\s*)?(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?\s*([km])?\s*(tokens|usd|dollars|\$)?$/i;

function budgetIn(typed: string, mission: number | undefined): Instruction {
  const [, dollars, whole = '', fraction = '', scale = '', unit = ''] = AMOUNT.exec(typed) ?? [];
  const amount =
    Number(whole.replaceAll(',', '') + fraction) * ({ k: 1e3, m: 1e6 }[scale.toLowerCase()] ?? 1);
  const tokens = unit.toLowerCase() === 'tokens';
  // A number with no unit that was meant as tokens must never be taken for that many dollars.
  const clear = tokens ? !dollars : Boolean(dollars ?? unit) || (amount <= 100 && !scale);
  if (!(amount > 0) || !clear)
    return {
      type: 'unclear',
      why: 'Write the cap as "/budget $20" or "/budget 8000000 tokens", with "#2" before it to name a mission.',
    };
  return {
    type: 'budget',
    mission,
    ...(tokens ? { budgetTokens: Math.round(amount) } : { budgetUsd: amount }),
  };
}

function commandIn(name: string, rest: string, about: number | undefined): Instruction | undefined {
  switch (name) {
    case 'start':
    case 'help':
      return { type: 'help' };
    case 'team':
    case 'forget':
      return { type: name };
    case 'mission':
      return rest
        ? { type: 'mission', goal: rest }
        : { type: 'unclear', why: 'Write the goal after /mission.' };
    case 'budget': {
      const [, number, amount = rest] = /^#(\d+)\s*(.*)$/s.exec(rest) ?? [];
      return budgetIn(amount, number === undefined ? about : Number(number));
    }
    case 'status':
    case 'pause':
    case 'resume':
    case 'stop': {
      if (rest === '') return { type: name, mission: about };
      const number = /^(?:mission\s*)?#?(\d+)$/i.exec(rest)?.[1];
      return number
        ? { type: name, mission: Number(number) }
        : { type: 'unclear', why: `Write "/${name}", or "/${name} #2" to name a mission.` };
    }
    default:
      return rest === ''
        ? { type: 'unclear', why: `There is no command /${name}. /help lists them.` }
        : undefined;
  }
}

/** The name and the rest of a typed command. A path such as /etc/hosts is none. */
export function slashCommand(text: string): { name: string; rest: string } | undefined {
  const [, name, rest = ''] = /^[/／]([a-z]+)(?:\s+(.*))?$/is.exec(text.trim()) ?? [];
  return name === undefined ? undefined : { name: name.toLowerCase(), rest };
}

function responseTo(asked: PostedEntry, text: string, about: number | undefined): Instruction | undefined {
  const { choices = [] } = asked;
  const choose = (test: (choice: Choice) => boolean): Instruction | undefined => {
    const chosen = choices.find(test);
    return chosen && { type: 'choose', asked, action: chosen.action };
  };
  const named = choose(({ label }) => label.toLowerCase() === text.replace(/[.!]+$/, '').toLowerCase());
  if (named) return named;
  const has = (wanted: string): boolean => choices.some(({ id }) => id === wanted);
  if (has('approve')) {
    const meant =
      text.length > 60
        ? undefined
        : AGREES.test(text)
          ? 'approve'
          : DECLINES.test(text)
            ? 'reject'
            : undefined;
    // Under an action, an "ok" may be meant for a colleague, and no other words decide it.
    if (!has('revise'))
      return (
        meant && {
          type: 'unclear',
          why: 'To decide this action, press its button, or reply with just "approve" or "reject".',
        }
      );
    if (meant) return choose(({ id }) => id === meant);
    if (/[?？]$/.test(text)) return undefined;
  }
  if (asked.request !== undefined) return { type: 'respond', asked, text };
  return asked.kind === 'decision' && AMOUNT.test(text) ? budgetIn(text, about) : undefined;
}

/** Undefined for a message that is the lead's to answer. It gives the same whenever it is asked. */
export function instructionIn(
  conversation: Conversation,
  { text, replyTo, choice }: Said,
): Instruction | undefined {
  const asked = postedIn(conversation, replyTo);
  const pressed = asked?.choices?.find(({ id }) => id === choice);
  if (asked && pressed) return { type: 'choose', asked, action: pressed.action };
  const about = conversation.missions.get(asked?.mission ?? '')?.number;
  const typed = slashCommand(text);
  const command = typed && commandIn(typed.name, typed.rest, about);
  if (command) return command;
  if (ASKS_STATUS.test(text)) return { type: 'status', mission: about };
  return asked && text !== '' ? responseTo(asked, text, about) : undefined;
}
