import type { TadaDocumentNode } from 'gql.tada';
import { useEffect, useEffectEvent, useState } from 'react';
import type { AnyVariables, CombinedError } from 'urql';
import { client, connection } from './connection';
import { isPassing } from './problems';

const RETRY_MS = 2000;

interface StreamOptions<Data, Variables> {
  /** Asked each time that the subscription is made, so it can give the latest cursor. */
  variables: () => Variables;
  /** The subscription is made afresh when this changes, and not at all while it is null. */
  key: string | null;
  onData: (data: Data) => void;
}

/** Keeps a subscription up across lost connections. Gives the error that ended it for good, if one did. */
export function useStream<Data, Variables extends AnyVariables>(
  subscription: TadaDocumentNode<Data, Variables>,
  { key, variables, onData }: StreamOptions<Data, Variables>,
): CombinedError | undefined {
  const { state, number } = connection.useValue();
  const [tries, setTries] = useState(0);
  const [ending, setEnding] = useState<{ key: string; error: CombinedError }>();
  const currentVariables = useEffectEvent(variables);
  const deliver = useEffectEvent(onData);

  useEffect(() => {
    if (state !== 'online' || key === null) return undefined;
    let retry: number | undefined;
    const stream = client.subscription(subscription, currentVariables()).subscribe(({ data, error }) => {
      if (data) {
        setEnding(undefined);
        deliver(data);
      } else if (error && isPassing(error)) retry = setTimeout(() => setTries(tries + 1), RETRY_MS);
      else if (error) setEnding({ key, error });
    });
    return () => {
      clearTimeout(retry);
      stream.unsubscribe();
    };
  }, [subscription, key, state, number, tries]);

  return ending?.key === key ? ending.error : undefined;
}
