import { notifications } from '@mantine/notifications';
import type { TadaDocumentNode } from 'gql.tada';
import { useRef, useState } from 'react';
import { client, pause } from './connection';
import { isPassing, messageOf } from './problems';

const RETRIES_MS = [500, 2000];

type Given = Record<string, unknown>;
type Receipts = Record<string, { refusal?: { message: string } | null } | null>;

/** `settled` is false where the command may have been carried out after all. It must then keep its key. */
export type Outcome<Data> = { ok: true; data: Data } | { ok: false; problem: string; settled: boolean };

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP to another machine. */
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** Sends a mutation that selects `refusal { message }`, and sits out a short absence of the gateway. */
export async function sendCommand<Data, Variables extends Given>(
  mutation: TadaDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<Outcome<Data>> {
  for (let tries = 0; ; tries += 1) {
    const { data, error } = await client.mutation(mutation, variables);
    if (data) {
      const refusal = Object.values(data as Receipts).find((receipt) => receipt?.refusal)?.refusal;
      return refusal ? { ok: false, problem: refusal.message, settled: true } : { ok: true, data };
    }
    const passing = !error || isPassing(error);
    const wait = RETRIES_MS[tries];
    if (!passing || wait === undefined) return { ok: false, problem: messageOf(error), settled: !passing };
    await pause(wait);
  }
}

/**
 * `run` adds the idempotency key, where the mutation takes one, and gives the data, or undefined after a failure. Running it again with the same
 * variables, before the gateway has answered either way, repeats the key and so has one effect.
 * A failure is shown as a notification unless `inline` says that the caller shows `problem`.
 */
export function useCommand<Data, Variables extends Given>(
  mutation: TadaDocumentNode<Data, Variables>,
  { inline = false } = {},
) {
  const [running, setRunning] = useState(0);
  const [problem, setProblem] = useState<string>();
  const unsettled = useRef<{ asked: string; key: string }>(undefined);

  async function run(variables: Omit<Variables, 'idempotencyKey'>): Promise<Data | undefined> {
    const asked = JSON.stringify(variables);
    const key = unsettled.current?.asked === asked ? unsettled.current.key : newKey();
    unsettled.current = { asked, key };
    setProblem(undefined);
    setRunning((count) => count + 1);
    const outcome = await sendCommand(mutation, {
      ...variables,
      idempotencyKey: key,
    } as unknown as Variables);
    setRunning((count) => count - 1);
    if ((outcome.ok || outcome.settled) && unsettled.current.key === key) unsettled.current.asked = '';
    if (outcome.ok) return outcome.data;
    const message = outcome.settled ? outcome.problem : `${outcome.problem} It is safe to try again.`;
    setProblem(message);
    if (!inline) notifications.show({ color: 'red', message, autoClose: 8000 });
    return undefined;
  }

  return { run, pending: running > 0, problem };
}
