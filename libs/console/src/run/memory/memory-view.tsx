import { SegmentedControl, Stack } from '@mantine/core';
import { Section } from '../../editing/setting';
import { Knowledge, useFiles } from '../../knowledge';
import { formatCount, sentenceCase, TextLink } from '../../ui';
import { useNextShelf } from '../composer/next-files';
import { PARTS, usePlace } from '../places';
import classes from '../run.module.css';
import { useScene } from '../scene';
import { RunLessons } from './run-lessons';
import { Whiteboard } from './whiteboard';

const CHOICES = PARTS.map((value) => ({ value, label: sentenceCase(value) }));

function RunKnowledge() {
  const { team, mission } = useScene();
  const next = useNextShelf();
  const shared = useFiles(team && { team: team.id }).data?.knowledge.nodes.length ?? 0;
  const own = mission && { mission: mission.id };
  const description = (
    <>
      Files for {mission ? 'this run' : 'the next run'} alone.{' '}
      {team && (
        <>
          Agents also search{' '}
          <TextLink
            underline="always"
            to="/teams/$teamId/edit/$section"
            params={{ teamId: team.id, section: 'knowledge' }}
          >
            the team's knowledge
          </TextLink>
          , which has {formatCount(shared, 'file')}.
        </>
      )}
    </>
  );
  return (
    <Section title="Knowledge" description={description}>
      <Knowledge shelf={own ? { to: own, owner: own } : next} searchesMore={own && shared > 0} />
    </Section>
  );
}

export function MemoryView() {
  const { mission } = useScene();
  const [{ part = 'knowledge' }, go] = usePlace();
  return (
    <div className={classes.scroll} tabIndex={0} role="region" aria-label="Memory">
      <Stack gap="lg" className={classes.column}>
        {mission && (
          <SegmentedControl
            size="xs"
            aria-label="Show"
            style={{ alignSelf: 'flex-start' }}
            data={CHOICES}
            value={part}
            onChange={(next) => go({ part: next })}
          />
        )}
        {!mission || part === 'knowledge' ? (
          <RunKnowledge />
        ) : part === 'whiteboard' ? (
          <Whiteboard mission={mission.id} />
        ) : (
          <RunLessons mission={mission} />
        )}
      </Stack>
    </div>
  );
}
