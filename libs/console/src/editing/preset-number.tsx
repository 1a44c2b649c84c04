import { Button, Group, NumberInput } from '@mantine/core';

interface Props {
  id: string;
  presets: [label: string, value: number][];
  suffix?: string;
  max: number;
  /** Null stands for the default, which is shown in its place. */
  value: number | null;
  usual?: number;
  onChange: (value: number | null) => void;
}

export function PresetNumber({ id, presets, suffix, max, value, usual, onChange }: Props) {
  return (
    <Group gap={6}>
      {presets.map(([label, preset]) => {
        const chosen = preset === (value ?? usual);
        return (
          <Button
            key={label}
            size="xs"
            px={10}
            variant={chosen ? 'light' : 'default'}
            aria-pressed={chosen}
            onClick={() => onChange(preset)}
          >
            {label}
          </Button>
        );
      })}
      <NumberInput
        id={id}
        size="xs"
        w={84}
        hideControls
        allowDecimal={false}
        min={1}
        max={max}
        suffix={suffix}
        placeholder={usual === undefined ? 'Not set' : `${usual}${suffix ?? ''}`}
        value={value ?? ''}
        onChange={(typed) => onChange(typeof typed === 'number' ? typed : null)}
      />
    </Group>
  );
}
