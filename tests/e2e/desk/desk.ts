import { eventually, type Rig } from '../rig/rig.js';
import { newMessages, roleOf, type Cast } from '../rig/scripts.js';

/** A lead that gives these replies to messages with these words in them, and starts a mission for any other. */
export const answering =
  (replies: Record<string, unknown>): NonNullable<Cast['desk']> =>
  (request) => {
    const reply = Object.entries(replies).find(([words]) => newMessages(request).includes(words))?.[1];
    return typeof reply === 'function' ? reply(request) : reply;
  };

/** A conversation whose first message, `goal`, selects the script. */
export async function openDesk(rig: Rig, cast: Cast, team?: string) {
  const { goal, requests } = rig.script(cast);
  const { conversations } = rig.client;
  const { id } = await conversations.open(team);
  const entries = () => conversations.entries(id, { last: 1000 });
  const desk = {
    id,
    goal,
    entries,
    asked: () => requests.filter((request) => roleOf(request) === 'desk'),
    say: (text: string, options = {}) => conversations.say(id, text, options),
    choose: (entry: { number: number }, choice: string) => conversations.choose(id, entry.number, choice),
    idle: () => eventually('the desk is idle', async () => !(await conversations.get(id)).busy),

    async entry(kind: string, text = /./) {
      let seen = [];
      return eventually(
        () =>
          `${kind} ${text} in ${JSON.stringify(
            seen.map((one) => [one.kind, one.text]),
            null,
            1,
          )}`,
        async () => (seen = await entries()).findLast((one) => one.kind === kind && text.test(one.text)),
      );
    },

    /** Says it, and gives what the desk says back. */
    async ask(text: string, options = {}) {
      const before = (await entries()).length;
      await desk.say(text, options);
      await desk.idle();
      const answers = (await entries())
        .slice(before)
        .filter(({ kind }) => kind === 'reply' || kind === 'notice');
      return answers.map((answer) => answer.text).join('\n');
    },

    async mission(number = 1) {
      const { mission } = await desk.entry('started', new RegExp(`^Mission ${number} `));
      return rig.follow(mission!, requests);
    },
  };
  return desk;
}
