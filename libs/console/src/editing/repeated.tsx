import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton, sentenceCase } from '../ui';

interface Props<Item> {
  /** What one item is called, such as "segment". */
  noun: string;
  items: Item[];
  blank: Item;
  most: number;
  /** Each is a box with a heading, and not a line of fields. */
  boxed?: boolean;
  onChange: (items: Item[]) => void;
  children: (item: Item, set: (changes: Partial<Item>) => void) => ReactNode;
}

/** A group of fields for each item of a list. */
export function Repeated<Item>({ noun, items, blank, most, boxed, onChange, children }: Props<Item>) {
  return (
    <Stack gap="sm">
      {items.map((item, index) => {
        const name = `${noun} ${index + 1}`;
        const group = { role: 'group', 'aria-label': sentenceCase(name) };
        const fields = children(item, (changes) => onChange(items.with(index, { ...item, ...changes })));
        const remove = (
          <IconButton icon={X} label="Remove" of={name} onClick={() => onChange(items.toSpliced(index, 1))} />
        );
        return boxed ? (
          <Paper key={index} withBorder p="sm" pt={6} {...group}>
            <Group justify="space-between">
              <Text size="sm" fw={600}>
                {sentenceCase(name)}
              </Text>
              {remove}
            </Group>
            <Stack gap="sm">{fields}</Stack>
          </Paper>
        ) : (
          <Group key={index} gap={4} wrap="nowrap" align="flex-start" {...group}>
            <Group gap={6} flex={1} miw={0} align="flex-start">
              {fields}
            </Group>
            {remove}
          </Group>
        );
      })}
      <div>
        <Button
          size="compact-sm"
          variant="default"
          leftSection={<Plus size={14} />}
          disabled={items.length >= most}
          onClick={() => onChange([...items, blank])}
        >
          Add {noun}
        </Button>
      </div>
    </Stack>
  );
}
