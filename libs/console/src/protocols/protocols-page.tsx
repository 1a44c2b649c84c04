import { Stack, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import { useLive } from '../api';
import classes from '../editing/list.module.css';
import { Section } from '../editing/setting';
import { ButtonLink, Facts, Loaded, Page, PageHeader, Row, Rows } from '../ui';
import { Protocols, type Protocol } from './documents';
import { stageLine } from './stage-line';

function Listed({ title, protocols }: { title: string; protocols: Protocol[] }) {
  return (
    <Section title={title}>
      {protocols.length === 0 && (
        <Text c="dimmed">None yet. Write one, or open a built-in one and copy it.</Text>
      )}
      <Rows label={title}>
        {protocols.map((protocol) => (
          <Row key={protocol.name}>
            <Link to="/protocols/$name" params={{ name: protocol.name }} className={classes.link}>
              {protocol.name}
            </Link>
            <Text size="sm" lineClamp={3}>
              {protocol.suits}
            </Text>
            <Facts>{stageLine(protocol)}</Facts>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

export function ProtocolsPage() {
  const live = useLive(Protocols, {});
  return (
    <Page width="narrow">
      <PageHeader
        title="Protocols"
        description="Ways of working. The lead chooses one for each mission, unless you do, and the engine enforces its stages."
        actions={
          <ButtonLink to="/protocols/own/new" leftSection={<Plus size={16} />}>
            New protocol
          </ButtonLink>
        }
      />
      <Loaded live={live}>
        {({ protocols }) => (
          <Stack gap={28}>
            <Listed title="Your own" protocols={protocols.filter(({ builtIn }) => !builtIn)} />
            <Listed title="Built in" protocols={protocols.filter(({ builtIn }) => builtIn)} />
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}
