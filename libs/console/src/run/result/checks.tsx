import { Button, Stack, Text } from '@mantine/core';
import { CircleCheck, CircleDashed, CircleX, Download } from 'lucide-react';
import { download } from '../../api';
import { Fold, formatCount, Notice, Output } from '../../ui';
import { useScene } from '../scene';
import type { CheckResult } from './documents';

export function Mark({ met }: { met: boolean | undefined }) {
  if (met === undefined)
    return <CircleDashed size={17} color="var(--text-quiet)" role="img" aria-label="Not judged" />;
  const Icon = met ? CircleCheck : CircleX;
  return (
    <Icon
      size={17}
      color={`var(--tone-${met ? 'green' : 'red'})`}
      role="img"
      aria-label={met ? 'Met' : 'Not met'}
    />
  );
}

/** What a reader must not miss stands outside the fold. */
function Check({ name, passed, output, flags, fault, failures, log }: CheckResult) {
  const { mission } = useScene();
  return (
    <div role="group" aria-label={name}>
      <Fold
        summary={
          <>
            <Mark met={passed} />
            <Text span size="sm" ff="monospace" flex={1}>
              {name}
            </Text>
            <Text span size="xs" c="dimmed" flex="none">
              Checked by the engine
            </Text>
          </>
        }
      >
        <Output>{output || 'It printed nothing.'}</Output>
        {log && mission && (
          <Button
            size="compact-xs"
            h={24}
            mb={6}
            variant="subtle"
            leftSection={<Download size={12} />}
            onClick={() => void download(`/missions/${mission.id}/logs/${log}`, `${log.slice(0, 12)}.log`)}
          >
            Download the whole log
          </Button>
        )}
      </Fold>
      <Stack gap={6} pl={21}>
        {fault && <Notice tone="amber">The environment is at fault, and not the work. {fault}</Notice>}
        {failures && failures.length > 0 && (
          <Text size="sm" c="var(--tone-red)">
            {formatCount(failures.length, 'failing test')}: {failures.join('; ')}
          </Text>
        )}
        {flags && flags.length > 0 && (
          <Notice tone="amber">
            <b>Flagged for the Verifiers</b>
            {flags.map((flag, index) => (
              <div key={index}>{flag}</div>
            ))}
          </Notice>
        )}
      </Stack>
    </div>
  );
}

export const Checks = ({ results }: { results: CheckResult[] }) =>
  results.map((result, index) => <Check key={index} {...result} />);
