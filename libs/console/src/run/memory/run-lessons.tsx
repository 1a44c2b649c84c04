import { Text } from '@mantine/core';
import { useLive } from '../../api';
import { Section } from '../../editing/setting';
import { OneLesson } from '../../memory/lessons/documents';
import { LessonList } from '../../memory/lessons/lesson-list';
import { LessonRow } from '../../memory/lessons/lesson-row';
import { useNames, type Names } from '../../memory/names';
import { AgentFace, Fold, formatCount, Loaded, Row, Rows, sentenceCase, SomeOf } from '../../ui';
import type { Mission } from '../documents';
import { useScene } from '../scene';
import { Recalls } from './documents';

function Recalled({ id, names }: { id: string; names: Names }) {
  const { data, error } = useLive(OneLesson, { id });
  if (data?.lesson) return <LessonRow lesson={data.lesson} names={names} />;
  return (
    <Row>
      <Text c="dimmed" aria-busy={!data && !error}>
        {error ? `${id} could not be loaded.` : data ? `${id} is no longer kept.` : 'Loading…'}
      </Text>
    </Row>
  );
}

export function RunLessons({ mission }: { mission: Mission }) {
  const { lookOf } = useScene();
  const names = useNames();
  const live = useLive(Recalls, { id: mission.id });
  return (
    <>
      <Section title="Recalled" description="The lessons that each thread was given, as they read now.">
        <Loaded live={live}>
          {(data) => {
            const threads = data.mission?.threads.nodes.filter(({ lessons }) => lessons.length > 0) ?? [];
            if (threads.length === 0) return <Text c="dimmed">No lesson has fitted this work.</Text>;
            return (
              <SomeOf items={threads} first={20}>
                {(shown) =>
                  shown.map(({ id, agent, role, task, lessons }) => (
                    <Fold
                      key={id}
                      open={threads.length <= 3}
                      summary={
                        <>
                          <AgentFace agent={lookOf(agent)} size={20} decorative />
                          <Text span size="sm" flex={1} truncate>
                            <b>{lookOf(agent).name}</b> ·{' '}
                            {mission.tasks.nodes.find((other) => other.id === task)?.title ??
                              sentenceCase(role)}
                          </Text>
                          <Text span size="xs" c="dimmed">
                            {formatCount(lessons.length, 'lesson')}
                          </Text>
                        </>
                      }
                    >
                      <div style={{ margin: '4px 0 12px' }}>
                        <Rows label={`Recalled by ${lookOf(agent).name}`}>
                          {lessons.map((lesson) => (
                            <Recalled key={lesson} id={lesson} names={names} />
                          ))}
                        </Rows>
                      </div>
                    </Fold>
                  ))
                }
              </SomeOf>
            );
          }}
        </Loaded>
      </Section>
      <Section title="Learned" description="The lessons that came from this run.">
        <LessonList filter={{ mission: mission.id }} empty={<Text c="dimmed">None so far.</Text>} />
      </Section>
    </>
  );
}
