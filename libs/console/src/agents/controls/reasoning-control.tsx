import { SegmentedControl } from '@mantine/core';
import type { Scalar } from '../../api';
import { sentenceCase } from '../../ui';

export type Reasoning = Scalar<'Reasoning'>;

const LEVELS: Reasoning[] = ['default', 'low', 'medium', 'high', 'max', 'ultra'];

/** It has no visible label of its own. */
export function ReasoningControl({
  value,
  onChange,
}: {
  value: Reasoning;
  onChange: (level: Reasoning) => void;
}) {
  return (
    <SegmentedControl
      aria-label="Reasoning level"
      size="xs"
      fullWidth
      withItemsBorders={false}
      styles={{ label: { paddingInline: 6, paddingBlock: 5 }, control: { flex: '1 1 auto' } }}
      value={value}
      data={LEVELS.map((level) => ({ value: level, label: sentenceCase(level) }))}
      onChange={onChange}
    />
  );
}
