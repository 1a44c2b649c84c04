import { Button, Group, Popover, TextInput, UnstyledButton } from '@mantine/core';
import { useState } from 'react';
import { AgentFace, type Look } from '../../ui';
import classes from './controls.module.css';

const FACES = '🧭 🛠️ 🔍 🧐 🧪 📊 📐 ✍️ 📚 🧠 🎯 🚀 🛡️ ⚖️ 💬 📣 🎨 🧩 ⚙️ 📦 🌱 🦉 🦊 🤖'.split(' ');

interface Props {
  label: string;
  /** How it looks while the value is empty. */
  plain: Look;
  value: string;
  onChange: (face: string) => void;
}

export function FacePicker({ label, plain, value, onChange }: Props) {
  const [opened, setOpened] = useState(false);
  function choose(face: string) {
    onChange(face);
    setOpened(false);
  }
  return (
    <Popover opened={opened} onChange={setOpened} position="bottom-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <UnstyledButton className={classes.faceButton} aria-label={label} onClick={() => setOpened(!opened)}>
          <AgentFace agent={{ ...plain, face: value || plain.face }} size={36} decorative />
          Change
        </UnstyledButton>
      </Popover.Target>
      <Popover.Dropdown p="xs">
        <div className={classes.faces}>
          {FACES.map((face) => (
            <UnstyledButton
              key={face}
              aria-pressed={face === value}
              onClick={() => choose(face)}
              data-mantine-stop-propagation
            >
              {face}
            </UnstyledButton>
          ))}
        </div>
        <Group gap="xs" mt="xs" wrap="nowrap">
          <TextInput
            size="xs"
            flex={1}
            aria-label="Another emoji, or initials"
            placeholder="Another emoji, or initials"
            maxLength={32}
            value={value}
            onChange={(event) => onChange(event.currentTarget.value)}
            onKeyDown={(event) => event.key === 'Enter' && setOpened(false)}
            data-mantine-stop-propagation
          />
          <Button size="xs" variant="default" onClick={() => choose('')} data-mantine-stop-propagation>
            Reset
          </Button>
        </Group>
      </Popover.Dropdown>
    </Popover>
  );
}
