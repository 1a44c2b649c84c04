import { Group, Paper, Progress, Stack, Text } from '@mantine/core';
import { useLive } from '../api';
import { BarChart } from '../overview/charts';
import {
  Facts,
  Fold,
  formatCount,
  Loaded,
  Notice,
  Pager,
  Row,
  Rows,
  sentenceCase,
  SomeOf,
  StatusBadge,
  TimeAgo,
  usePages,
} from '../ui';
import { Polls, type Poll } from './documents';
import { PersonaFacts, shareOf } from './population-sample';

type Question = Poll['questions'][number];

/** Shares are of the answers that could be counted, in all or within the segment. */
function Chart({ counts, segment }: { counts: Question['counts']; segment?: string }) {
  const data = counts.map(({ option, count, segments }) => ({
    key: option,
    label: option,
    value: segment === undefined ? count : (segments.find((one) => one.segment === segment)?.count ?? 0),
  }));
  const all = data.reduce((sum, { value }) => sum + value, 0);
  const title = `${segment ?? 'All'}: ${formatCount(all, 'simulated answer')}`;
  return (
    <div role="figure" aria-label={title}>
      <Text size="xs" fw={500} c="dimmed" mb={4}>
        {title}
      </Text>
      {all > 0 && <BarChart data={data} whole={all} format={(count) => shareOf(count, all)} />}
    </div>
  );
}

function Distribution({ poll, question }: { poll: Poll; question: Question }) {
  const { text, counts, unanswered, answers } = question;
  const segments = [...new Set(poll.personas.map(({ segment }) => segment))];
  return (
    <Stack gap={6} role="group" aria-label={text}>
      <Text fw={500} style={{ whiteSpace: 'pre-wrap' }}>
        {text}
      </Text>
      {!poll.open && counts.length > 0 && <Chart counts={counts} />}
      {!poll.open && unanswered > 0 && (
        <Text size="xs" c="dimmed">
          {formatCount(unanswered, 'persona')} gave no answer that can be counted.
        </Text>
      )}
      {!poll.open && counts.length > 0 && segments.length > 1 && (
        <Fold
          summary={
            <Text span size="sm">
              By segment
            </Text>
          }
        >
          <Stack my="xs">
            {segments.map((segment) => (
              <Chart key={segment} counts={counts} segment={segment} />
            ))}
          </Stack>
        </Fold>
      )}
      {answers.length > 0 && (
        <Fold
          open={poll.kind === 'interview'}
          summary={
            <Text span size="sm">
              What the personas said
            </Text>
          }
        >
          <SomeOf items={answers} first={10}>
            {(shown) => (
              <Rows label="Simulated answers">
                {shown.map((answer) => {
                  const persona = poll.personas.find(({ id }) => id === answer.persona);
                  return (
                    <Row key={answer.persona}>
                      <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
                        {answer.text}
                      </Text>
                      {persona && <PersonaFacts persona={persona} />}
                    </Row>
                  );
                })}
              </Rows>
            )}
          </SomeOf>
        </Fold>
      )}
    </Stack>
  );
}

function PollCard({ poll, ended }: { poll: Poll; ended: boolean }) {
  const { kind, label, task, asked, answered, open } = poll;
  return (
    <Paper
      component="article"
      aria-label={`Simulated ${kind}`}
      withBorder
      p="sm"
      style={{ overflowWrap: 'anywhere' }}
    >
      <Stack gap="sm">
        <Group gap="4px 12px">
          <Text fw={600}>{sentenceCase(kind)}</Text>
          <Facts>
            <span>
              {answered} of {asked} answered
            </span>
            {task && <span>For task {task}</span>}
            <TimeAgo at={poll.askedAt} />
          </Facts>
          {open && (
            <StatusBadge status={ended ? 'stopped' : 'running'} label={ended ? 'Not finished' : 'Asking'} />
          )}
        </Group>
        {open && <Progress aria-label="Personas that have answered" value={(100 * answered) / asked} />}
        <Notice tone="amber">{label}</Notice>
        {poll.questions.map((question, index) => (
          <Distribution key={index} poll={poll} question={question} />
        ))}
      </Stack>
    </Paper>
  );
}

export function PollList({ mission, ended }: { mission: string; ended: boolean }) {
  const pages = usePages();
  const live = useLive(Polls, { id: mission, after: pages.after });
  return (
    <Loaded live={live}>
      {({ mission: found }) =>
        found?.simulatedPolls.nodes.length ? (
          <>
            <Stack gap="sm">
              {found.simulatedPolls.nodes.map((poll) => (
                <PollCard key={poll.id} poll={poll} ended={ended} />
              ))}
            </Stack>
            <Pager pages={pages} pageInfo={found.simulatedPolls.pageInfo} />
          </>
        ) : (
          <Text c="dimmed">None so far. They show here as agents ask.</Text>
        )
      }
    </Loaded>
  );
}
