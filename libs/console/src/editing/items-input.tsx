import { ActionIcon, Button, Group, Input, Stack, Textarea } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useState } from 'react';

const MOST = 30;

export const filled = (items: string[]): string[] => items.map((item) => item.trim()).filter(Boolean);

interface Props {
  label: string;
  description: string;
  /** What one of them is called. */
  noun: string;
  value: string[];
  onChange: (items: string[]) => void;
}

/** A list of short texts, which may hold blank ones while it is edited. */
export function ItemsInput({ label, description, noun, value, onChange }: Props) {
  const [added, setAdded] = useState<number>();
  function add() {
    setAdded(value.length);
    onChange([...value, '']);
  }
  return (
    <Input.Wrapper label={label} description={description} labelElement="div">
      <Stack gap={6} mt={6} align="flex-start">
        {value.map((item, index) => (
          <Group key={index} gap={4} w="100%" wrap="nowrap" align="flex-start">
            <Textarea
              flex={1}
              autosize
              aria-label={`${noun} ${index + 1}`}
              autoFocus={index === added}
              value={item}
              onChange={(event) => onChange(value.with(index, event.currentTarget.value))}
            />
            <ActionIcon
              variant="subtle"
              color="gray"
              size={34}
              aria-label={`Remove ${noun} ${index + 1}`}
              onClick={() => onChange(value.toSpliced(index, 1))}
            >
              <X size={16} />
            </ActionIcon>
          </Group>
        ))}
        <Button
          variant="default"
          size="xs"
          leftSection={<Plus size={14} />}
          disabled={value.length >= MOST}
          onClick={add}
        >
          Add a {noun}
        </Button>
      </Stack>
    </Input.Wrapper>
  );
}
