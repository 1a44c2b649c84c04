import { Group, Stack, Text, Tooltip, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './charts.module.css';

interface Props<Label> {
  data: { key: string; label: Label; value: number }[];
  format: (value: number) => string;
}

const share = (value: number, most: number) => (value > 0 ? `max(2px, ${(100 * value) / most}%)` : 0);
const highest = (data: { value: number }[]) => Math.max(0, ...data.map(({ value }) => value));

export function ColumnChart({ data, format }: Props<string>) {
  const most = highest(data);
  return (
    <div>
      <Text size="xs" c="dimmed">
        {format(most)}
      </Text>
      <ul className={classes.columns}>
        {data.map(({ key, label, value }) => (
          <Tooltip
            key={key}
            label={`${label}: ${format(value)}`}
            openDelay={0}
            events={{ hover: true, focus: false, touch: true }}
          >
            <li>
              <div className={classes.column} style={{ height: share(value, most) }} />
              <VisuallyHidden>
                {label}: {format(value)}
              </VisuallyHidden>
            </li>
          </Tooltip>
        ))}
      </ul>
      <Group justify="space-between" mt={4} fz="xs" c="dimmed" aria-hidden>
        <span>{data[0]?.label}</span>
        <span>{data.at(-1)?.label}</span>
      </Group>
    </div>
  );
}

/** With `whole`, the bars are shares of it, and their labels are never cut short. */
export function BarChart({ data, format, whole }: Props<ReactNode> & { whole?: number }) {
  const most = whole ?? highest(data);
  return (
    <Stack gap="sm">
      {data.map(({ key, label, value }) => (
        <div key={key} className={classes.share}>
          <Text inherit truncate={whole === undefined} style={{ overflowWrap: 'anywhere' }}>
            {label}
          </Text>
          <span>{format(value)}</span>
          <div className={classes.track}>
            <div style={{ width: share(value, most) }} />
          </div>
        </div>
      ))}
    </Stack>
  );
}
