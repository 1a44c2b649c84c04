import { Button } from '@mantine/core';
import { useState } from 'react';
import { useQuery } from 'urql';
import { Markdown, Output } from '../../ui';
import { useScene } from '../scene';
import { WholeEntry, type Entry } from './documents';

function readable(text: string): string {
  try {
    const fields = Object.entries(JSON.parse(text) as object);
    return fields
      .map(
        ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value, null, 2)}`,
      )
      .join('\n');
  } catch {
    return text;
  }
}

const VERBATIM: Entry['kind'][] = ['toolCall', 'toolResult', 'checks', 'error', 'briefing'];

/** The feed holds only the start of a long text. The rest is fetched on request. */
export function EntryText({ entry, whole: always = false }: { entry: Entry; whole?: boolean }) {
  const mission = useScene().mission?.id ?? '';
  const [asked, setAsked] = useState(always);
  const cut = entry.textLength > entry.text.length;
  const [{ data, fetching }, again] = useQuery({
    query: WholeEntry,
    variables: { mission, id: entry.id },
    pause: !(asked && cut),
    requestPolicy: 'cache-first',
  });
  const rest = data?.mission?.entry?.text;
  const text = rest ?? entry.text;
  if (text === '') return null;
  return (
    <div aria-busy={fetching}>
      {VERBATIM.includes(entry.kind) || entry.tool ? (
        <Output>{entry.kind === 'toolResult' ? text : readable(text)}</Output>
      ) : (
        <Markdown>{text}</Markdown>
      )}
      {cut && rest === undefined && (
        <Button
          size="compact-xs"
          variant="subtle"
          loading={fetching}
          onClick={() => (asked ? again() : setAsked(true))}
        >
          Show all
        </Button>
      )}
    </div>
  );
}
