import { Button, CopyButton, Group, Paper, Stack } from '@mantine/core';
import { Copy, Download, FileText, PackageOpen } from 'lucide-react';
import { saveFile, useLive } from '../../api';
import { Section } from '../../editing/setting';
import { ButtonLink, EmptyState, Markdown, Notice, StatusBadge } from '../../ui';
import type { Mission } from '../documents';
import classes from '../run.module.css';
import { useScene } from '../scene';
import { OverrideButton } from '../tasks/override-button';
import { isCrowded, TaskLines, TaskList } from '../tasks/task-list';
import { Contributions } from './contributions';
import { Outcome } from './documents';
import { Files } from './files';
import { MadeDocuments } from './made-documents';
import { Proof } from './proof';
import { Repository } from './repository';
import { Sources } from './sources';

const CAVEATS = {
  verified: undefined,
  unverified: 'Nobody has checked this. To have an answer verified, give the mission a success criterion.',
  overridden: 'A person, and not a Verifier, passed this or one of its tasks.',
};

function Deliverable({
  id,
  result: { text, verification },
}: {
  id: string;
  result: NonNullable<Mission['result']>;
}) {
  const actions = (
    <Group gap={6}>
      <CopyButton value={text}>
        {({ copied, copy }) => (
          <Button size="xs" variant="default" leftSection={<Copy size={14} />} onClick={copy}>
            {copied ? 'Copied' : 'Copy'}
          </Button>
        )}
      </CopyButton>
      <Button
        size="xs"
        variant="default"
        leftSection={<Download size={14} />}
        onClick={() => saveFile(text, `${id}.md`)}
      >
        Markdown
      </Button>
      <ButtonLink
        size="xs"
        variant="default"
        leftSection={<FileText size={14} />}
        to="/missions/$missionId/print"
        params={{ missionId: id }}
      >
        Conversation as PDF
      </ButtonLink>
    </Group>
  );
  return (
    <Section title="Deliverable" actions={actions}>
      <Paper withBorder p="md">
        <Stack gap="sm" align="flex-start">
          <StatusBadge status={verification} />
          <Notice tone="amber">{CAVEATS[verification]}</Notice>
          <div style={{ width: '100%' }}>
            <Markdown>{text}</Markdown>
          </div>
        </Stack>
      </Paper>
    </Section>
  );
}

function Findings({ mission }: { mission: Mission }) {
  const { id, result, status, reason } = mission;
  const outcome = useLive(Outcome, { id, review: result?.review ?? 'none' }).data?.mission;
  const review = outcome?.review;
  const refused = outcome?.latest.nodes.find(
    ({ task, outcome: end }) => task === null && (end === 'rejected' || end === 'inconclusive'),
  );
  const ended = status === 'failed' || status === 'stopped';
  return (
    <Stack gap={32} className={classes.column}>
      {ended && (
        <Notice tone={status === 'failed' ? 'red' : 'amber'}>
          The mission {status === 'failed' ? 'failed' : 'was stopped'}. {reason}
        </Notice>
      )}
      {result && !mission.endedAt && (
        <Notice tone="blue">The mission goes on. This is its latest result.</Notice>
      )}
      {result && <Deliverable id={id} result={result} />}
      {!result && !ended && (
        <EmptyState icon={PackageOpen} title="No result yet">
          It comes here once it is verified. Below is the work so far.
        </EmptyState>
      )}
      <MadeDocuments id={id} />
      {review && (
        <Section title="The proof" description="How the deliverable was judged, as a whole.">
          <Proof review={review} />
        </Section>
      )}
      {refused && (
        <Section
          title="A deliverable that did not pass"
          actions={status !== 'stopped' && <OverrideButton mission={id} verdict="pass" />}
        >
          <Paper withBorder p="md" mb="md">
            <Markdown>{refused.text}</Markdown>
          </Paper>
          <Proof review={refused} />
        </Section>
      )}
      {mission.tasks.nodes.length > 0 && (
        <Section title="Tasks" description="Each has a proof of its own.">
          {isCrowded(mission) ? (
            <TaskList mission={mission} />
          ) : (
            <TaskLines mission={mission} tasks={mission.tasks.nodes} />
          )}
        </Section>
      )}
      <Files id={id} delivered={status === 'delivered'} />
      <Sources mission={id} />
      <Repository mission={mission} />
      {outcome && (
        <Section title="Who did what">
          <Contributions
            mission={mission}
            costs={outcome.costs.nodes}
            judges={review?.panel.flatMap(({ agent, verdict }) => (verdict === 'pass' ? agent : [])) ?? []}
          />
        </Section>
      )}
    </Stack>
  );
}

export function ResultView() {
  const { mission } = useScene();
  return (
    <div className={classes.scroll} tabIndex={0} role="region" aria-label="Result">
      {mission ? (
        <Findings mission={mission} />
      ) : (
        <EmptyState icon={PackageOpen} title="No result yet">
          Start a run, and its deliverable comes here with its proof.
        </EmptyState>
      )}
    </div>
  );
}
