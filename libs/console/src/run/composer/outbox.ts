import { useNavigate } from '@tanstack/react-router';
import { createKeptStore, graphql, newKey, sendCommand, type VariablesOf } from '../../api';
import { definitionOf } from '../../simulation/population-draft';
import { worldOf } from '../../simulation/world-draft';
import { changeNextRun, FOR_ONE_RUN, nextRun, type NextRun } from './next-run';
import { nextStart, renewStart } from './next-files';

const Start = graphql(`
  mutation Start($idempotencyKey: String!, $input: MissionInput!) {
    receipt: startMission(idempotencyKey: $idempotencyKey, input: $input) {
      id
      cursor
      reply
      refusal {
        message
      }
    }
  }
`);

const Say = graphql(`
  mutation Say($idempotencyKey: String!, $mission: ID!, $text: String!) {
    receipt: prompt(idempotencyKey: $idempotencyKey, mission: $mission, text: $text) {
      id
      cursor
      reply
      refusal {
        message
      }
    }
  }
`);

type Input = VariablesOf<typeof Start>['input'];

export interface Letter {
  /** Its idempotency key, for every try. */
  key: string;
  /** Its mission; or, for a goal that has not been accepted yet, its team. */
  scope: string;
  text: string;
  starts?: Input;
  /** The forms that `starts` was made from. */
  chosen?: NextRun;
  /** The mission's id, where files were uploaded for it. */
  filesAt?: string;
  state: 'sending' | 'accepted' | 'unsent';
  /** Why it was not sent, or the answer to /status. */
  note?: string | null;
  /** Where the log has it. */
  commit?: string | null;
}

export const outbox = createKeptStore<Letter[]>('outbox', [], (letters) =>
  letters.flatMap((letter) =>
    letter.state === 'accepted'
      ? []
      : { ...letter, state: 'unsent', note: 'The page was reloaded before the gateway had answered.' },
  ),
);

export const discard = ({ key }: Letter): void =>
  outbox.set(outbox.get().filter((letter) => letter.key !== key));

function put(letter: Letter): void {
  const letters = outbox.get();
  const index = letters.findIndex(({ key }) => key === letter.key);
  outbox.set(index < 0 ? [...letters, letter] : letters.with(index, letter));
}

export function useOutbox() {
  const navigate = useNavigate();

  async function deliver(letter: Letter): Promise<void> {
    const { key: idempotencyKey, scope: mission, text, starts: input } = letter;
    put({ ...letter, state: 'sending', note: null });
    const outcome = await (input
      ? sendCommand(Start, { idempotencyKey, input })
      : sendCommand(Say, { idempotencyKey, mission, text }));
    if (!outcome.ok) {
      put({ ...letter, state: 'unsent', note: outcome.problem });
      return;
    }
    const { id, cursor, reply } = outcome.data.receipt;
    put({ ...letter, scope: id ?? mission, state: 'accepted', commit: cursor, note: reply });
    if (input && id)
      await navigate({ to: '/missions/$missionId/$view', params: { missionId: id, view: 'run' } });
  }

  return {
    retry: (letter: Letter) => void deliver(letter),
    say: (mission: string, text: string) =>
      void deliver({ key: newKey(), scope: mission, text, state: 'sending' }),
    /** Starts the next run. */
    start: (team: string, more?: Partial<Input>) => {
      const chosen = nextRun.get();
      const { goal, repository, allowedHosts, protocol, population, environment } = chosen;
      const starts = {
        goal,
        team,
        repository: repository || undefined,
        allowedHosts,
        protocol: protocol || undefined,
        population: population ? definitionOf(population) : undefined,
        environment: environment ? worldOf(environment) : undefined,
        ...more,
      };
      changeNextRun(FOR_ONE_RUN);
      const { key, mission: filesAt } = nextStart.get();
      renewStart();
      void deliver({
        key: filesAt ? key : newKey(),
        filesAt,
        scope: team,
        text: goal,
        starts,
        chosen,
        state: 'sending',
      });
    },
  };
}
