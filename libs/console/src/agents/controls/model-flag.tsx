import { Tooltip, VisuallyHidden } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import classes from './controls.module.css';

/** Nothing, where there is no problem. `compact` leaves only the sign. */
export function ModelFlag({ problem, compact }: { problem: string | null | undefined; compact?: boolean }) {
  if (!problem) return null;
  return (
    <Tooltip label={problem} multiline maw={320} events={{ hover: true, focus: false, touch: true }}>
      <span className={classes.flag}>
        <TriangleAlert size={13} />
        {compact ? <VisuallyHidden>No usable model</VisuallyHidden> : 'No usable model'}
      </span>
    </Tooltip>
  );
}
