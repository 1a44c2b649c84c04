import { distributionsOf, known, type Mission, type MissionEvent, type Poll } from '#domain';
import type { Moment } from '../projection/moment.js';
import { ENGINE } from '../runs/documents.js';
import type { PollDocument, WorldChangeDocument, WorldView } from './documents.js';

export function worldView({ world }: Mission): WorldView | null {
  if (!world) return null;
  const scheduled = world.scheduled.map((event) => ({
    ...event,
    changes: JSON.stringify(event.changes),
    at: new Date(event.at),
  }));
  return { ...world, schema: world.schema ?? null, scheduled };
}

function questionsOf(poll: Poll): PollDocument['questions'] {
  return distributionsOf(poll).map(({ answers, unanswered, ...question }) => ({
    ...question,
    unanswered: poll.closed ? unanswered : 0,
    answers: answers.map((answer) => ({ ...answer, persona: answer.persona.id })),
  }));
}

/** `mission` is as it stands after the event. */
export async function projectSimulation(
  moment: Moment,
  event: MissionEvent,
  index: number,
  mission: Mission,
): Promise<void> {
  const { changes, at, actor: by } = moment;
  const pollOf = (id: string): Poll => known(mission.polls.get(id), id);
  const addChange = (
    change: Pick<WorldChangeDocument, 'kind' | 'title' | 'by' | 'data' | 'problem'>,
    made: unknown,
  ): void =>
    changes.add('worldChanges', {
      ...moment.head(moment.messageId(index)),
      ...change,
      at,
      changes: JSON.stringify(made),
      revision: mission.world?.revision ?? 0,
    });
  switch (event.type) {
    case 'worldEdited':
      addChange({ kind: 'edit', title: 'Set the state', by }, [{ op: 'set', path: '', value: event.state }]);
      return;
    case 'worldActedOn':
      addChange({ kind: 'action', title: event.action, by }, event.changes);
      return;
    case 'worldEventHappened':
      addChange(
        {
          kind: 'event',
          title: event.event.name,
          data: event.event.data,
          problem: event.problem,
          by: ENGINE,
        },
        event.event.changes,
      );
      return;
    case 'pollOpened': {
      const { id, personas } = event.poll;
      changes.add('polls', {
        ...moment.head(id),
        ...event.poll,
        askedAt: at,
        asked: personas.length,
        answered: 0,
        open: true,
        questions: questionsOf(pollOf(id)),
      });
      return;
    }
    case 'personaAnswered':
      if (event.text !== null)
        await changes.update('polls', moment.key(event.poll), ({ answered }) => ({ answered: answered + 1 }));
      return;
    case 'pollClosed':
      await changes.update('polls', moment.key(event.poll), () => ({
        open: false,
        questions: questionsOf(pollOf(event.poll)),
      }));
      return;
    default:
  }
}
