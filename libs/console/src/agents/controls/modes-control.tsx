import { Stack, Switch } from '@mantine/core';

export interface Modes {
  rag: boolean;
  work: boolean;
  deep: boolean;
}

export const MODES = [
  {
    mode: 'rag',
    label: 'RAG',
    meaning: 'It searches the knowledge files, is given lessons, and can write its own.',
  },
  { mode: 'work', label: 'Work', meaning: 'Tools that change files and run commands.' },
  { mode: 'deep', label: 'Deep', meaning: 'Longer thinking, and twice the steps in a turn. It costs more.' },
] as const;

/** `onChange` is given only the mode that was switched. */
export function ModesControl({
  value,
  onChange,
}: {
  value: Modes;
  onChange: (change: Partial<Modes>) => void;
}) {
  return (
    <Stack gap="sm" role="group" aria-label="Modes">
      {MODES.map(({ mode, label, meaning }) => (
        <Switch
          key={mode}
          label={label}
          description={meaning}
          checked={value[mode]}
          onChange={(event) => onChange({ [mode]: event.currentTarget.checked })}
        />
      ))}
    </Stack>
  );
}
