import { Button, Group, Text } from '@mantine/core';

interface Props {
  /** Names, with what each does. */
  offered: [string, string][];
  onPick: (name: string) => void;
}

/** The commands that fit what is being typed. */
export function SlashCommands({ offered, onPick }: Props) {
  if (offered.length === 0) return null;
  return (
    <Group gap={4} pt={6} role="group" aria-label="Commands">
      {offered.map(([name, meaning]) => (
        <Button key={name} size="compact-sm" variant="default" onClick={() => onPick(name)}>
          {name}
          <Text span size="xs" c="dimmed" ml={6}>
            {meaning}
          </Text>
        </Button>
      ))}
    </Group>
  );
}
