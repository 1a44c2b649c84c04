import { Button } from '@mantine/core';
import { useState } from 'react';

/** Where a list that comes newest first has got to. A change of filter needs a new one: give the component a key. */
export function usePages() {
  const [cursors, setCursors] = useState<string[]>([]);
  return { after: cursors.at(-1), cursors, setCursors };
}

interface Props {
  pages: ReturnType<typeof usePages>;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export function Pager({ pages: { cursors, setCursors }, pageInfo: { hasNextPage, endCursor } }: Props) {
  if (cursors.length === 0 && !hasNextPage) return null;
  return (
    <Button.Group mt="md">
      <Button
        variant="default"
        disabled={cursors.length === 0}
        onClick={() => setCursors(cursors.slice(0, -1))}
      >
        Newer
      </Button>
      <Button
        variant="default"
        disabled={!hasNextPage}
        onClick={() => setCursors([...cursors, endCursor ?? ''])}
      >
        Older
      </Button>
    </Button.Group>
  );
}
