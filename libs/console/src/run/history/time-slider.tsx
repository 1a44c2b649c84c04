import { ActionIcon, Button, Group, Slider, Text } from '@mantine/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { ForkButton } from '../../forks/fork-button';

interface Props {
  mission: string;
  position: number;
  last: number;
  /** While the thumb is held. */
  onScrub: (position: number) => void;
  onSettle: (position: number) => void;
}

export function TimeSlider({ mission, position, last, onScrub, onSettle }: Props) {
  return (
    <Group gap="xs" px="var(--side)" py={6} role="group" aria-label="Time">
      <Group gap="xs" wrap="nowrap" flex="1 1 280px">
        <ActionIcon
          variant="default"
          aria-label="Earlier"
          disabled={position <= 1}
          onClick={() => onSettle(position - 1)}
        >
          <ChevronLeft size={15} />
        </ActionIcon>
        <Slider
          flex={1}
          size="sm"
          thumbLabel="Position"
          label={null}
          min={1}
          max={Math.max(last, 2)}
          disabled={last < 2}
          value={position}
          onChange={onScrub}
          onChangeEnd={onSettle}
        />
        <ActionIcon
          variant="default"
          aria-label="Later"
          disabled={position >= last}
          onClick={() => onSettle(position + 1)}
        >
          <ChevronRight size={15} />
        </ActionIcon>
      </Group>
      <Text
        size="sm"
        ta="end"
        miw={`${String(last).length * 2 + 4}ch`}
        style={{ fontVariantNumeric: 'tabular-nums' }}
      >
        {position} of {last}
      </Text>
      <Button size="xs" variant="default" disabled={position >= last} onClick={() => onSettle(last)}>
        Latest
      </Button>
      <ForkButton mission={mission} position={position} />
    </Group>
  );
}
