import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';

const MORE = 50;

interface Props<Item> {
  items: Item[];
  first: number;
  children: (shown: Item[]) => ReactNode;
}

/** The start of a long list, and more of it on request. */
export function SomeOf<Item>({ items, first, children }: Props<Item>) {
  const [count, setCount] = useState(first);
  const left = items.length - count;
  return (
    <div>
      {children(items.slice(0, count))}
      {left > 0 && (
        <Button mt="xs" size="compact-sm" variant="default" onClick={() => setCount(count + MORE)}>
          {left > MORE ? `Show ${MORE} more of ${left.toLocaleString('en')}` : `Show ${left} more`}
        </Button>
      )}
    </div>
  );
}
