import { Button, Stack, Text } from '@mantine/core';
import { useNavigate, useParams } from '@tanstack/react-router';
import { useState } from 'react';
import { fresh, useCommand, useLive } from '../api';
import { Section } from '../editing/setting';
import { NotFound } from '../frame/dead-ends';
import { ButtonLink, Confirm, Facts, Fold, Loaded, Notice, Output, Page, PageHeader, Row, Rows } from '../ui';
import { DeleteProtocol, Protocols, type Protocol } from './documents';

const SOURCES: Partial<Record<string, string>> = {
  planned: 'The lead plans its tasks',
  cases: 'A task for each row or file',
  one: 'One task, made by the engine',
  angles: 'A task for each angle',
  replies: 'Rounds of replies',
  merge: 'Merges in levels',
};

function Stages({ stages }: Pick<Protocol, 'stages'>) {
  if (stages.length === 0) return <Text c="dimmed">None are fixed. The lead plans freely.</Text>;
  return (
    <Rows label="Stages">
      {stages.map((stage, index) => (
        <Row key={stage.id}>
          <Text fw={500}>
            {index + 1}. {stage.title}
          </Text>
          <Facts>
            <span>{SOURCES[stage.tasks] ?? stage.tasks}</span>
            {stage.isolated && <span>Isolated</span>}
            {stage.independent && <span>By a member who joins for it</span>}
            {stage.readOnly && <span>Changes no file</span>}
            {stage.ifFindings && <span>Skipped if nothing was found</span>}
          </Facts>
          {stage.brief && (
            <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
              {stage.brief}
            </Text>
          )}
          {stage.criteria.map((text, number) => (
            <Text key={number} size="sm" c="dimmed">
              Criterion: {text}
            </Text>
          ))}
        </Row>
      ))}
    </Rows>
  );
}

function Details({ protocol: { name, suits, prompt, stages, builtIn, yaml } }: { protocol: Protocol }) {
  const remove = useCommand(DeleteProtocol, { inline: true });
  const [deleting, setDeleting] = useState(false);
  const navigate = useNavigate();
  async function confirm() {
    if (await remove.run({ name })) await navigate({ to: '/protocols' });
    setDeleting(false);
  }
  const actions = (
    <>
      <ButtonLink variant="default" to="/protocols/own/new" search={{ from: name }}>
        Copy
      </ButtonLink>
      {!builtIn && (
        <Button variant="default" onClick={() => setDeleting(true)}>
          Delete
        </Button>
      )}
      {!builtIn && (
        <ButtonLink to="/protocols/$name/edit" params={{ name }}>
          Edit
        </ButtonLink>
      )}
    </>
  );
  return (
    <>
      <PageHeader title={name} description={suits} actions={actions} />
      <Stack gap={28} style={{ overflowWrap: 'anywhere' }}>
        <Notice>{remove.problem}</Notice>
        <Section
          title="Stages"
          description={stages.length > 0 && 'Each begins when all the work before it is verified.'}
        >
          <Stages stages={stages} />
        </Section>
        <Section title="What the lead is told">
          <Text style={{ whiteSpace: 'pre-wrap' }}>{prompt}</Text>
        </Section>
        <Fold summary="All of it, as YAML">
          <Output>{yaml}</Output>
        </Fold>
      </Stack>
      <Confirm
        opened={deleting}
        title={`Delete ${name}?`}
        action="Delete protocol"
        pending={remove.pending}
        onConfirm={() => void confirm()}
        onClose={() => setDeleting(false)}
      >
        Missions that have begun keep it. No new one can use it.
      </Confirm>
    </>
  );
}

export function ProtocolPage() {
  const { name } = useParams({ from: '/protocols/$name' });
  const live = useLive(Protocols, {});
  const protocol = live.data?.protocols.find((one) => one.name === name);
  if (protocol)
    return (
      <Page width="narrow">
        <Details key={name} protocol={protocol} />
      </Page>
    );
  return <Loaded live={fresh(live)}>{() => <NotFound />}</Loaded>;
}
