import { Switch } from '@mantine/core';
import { Setting } from './setting';

interface Props {
  label: string;
  meaning: string;
  value: boolean;
  onChange: (value: boolean) => void;
}

export function SwitchSetting({ value, onChange, ...words }: Props) {
  return (
    <Setting {...words} layout="end">
      {(id) => <Switch id={id} checked={value} onChange={() => onChange(!value)} />}
    </Setting>
  );
}
