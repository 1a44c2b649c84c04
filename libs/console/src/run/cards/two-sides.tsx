import { SegmentedControl, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { SIDES, usePlace } from '../places';

type Props = Record<(typeof SIDES)[number], { label: string; content: ReactNode }>;

/** A card that has a simulated part beside its real one. */
export function TwoSides(sides: Props) {
  const [{ side = 'real' }, go] = usePlace();
  return (
    <Stack>
      <SegmentedControl
        aria-label="Show"
        data={SIDES.map((value) => ({ value, label: sides[value].label }))}
        value={side}
        onChange={(chosen) => go({ side: chosen })}
      />
      {sides[side].content}
    </Stack>
  );
}
