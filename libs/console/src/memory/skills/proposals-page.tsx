import { Button, Group, SegmentedControl, Text } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { GraduationCap } from 'lucide-react';
import { useCommand, useLive } from '../../api';
import {
  EmptyState,
  Facts,
  Fold,
  Loaded,
  Notice,
  Pager,
  Row,
  Rows,
  StatusBadge,
  TimeAgo,
  usePages,
} from '../../ui';
import { MemoryPage } from '../memory-page';
import { useNames, type Names } from '../names';
import { WorkLink } from '../work-link';
import { DecideProposal, ListedProposals, SkillInUse, type Proposal } from './documents';
import { SkillContent } from './skill-content';

const LABELS: Partial<Record<Proposal['status'], string>> = {
  draft: 'Its mission is going on',
  lapsed: 'Its mission was never verified',
  rejected: 'Declined',
};

function Decision({ proposal: { id, name, basedOn, work } }: { proposal: Proposal }) {
  const current = useLive(SkillInUse, { name }).data?.skill?.current;
  const decide = useCommand(DecideProposal);
  const choose = (accept: boolean) => void decide.run({ proposal: id, accept });
  return (
    <>
      {current && (
        <Fold
          summary={
            <Text span size="sm">
              Version {current.number}, which it would replace
            </Text>
          }
        >
          <SkillContent text={current.content.text} files={[]} />
        </Fold>
      )}
      <Notice tone="amber">
        {current &&
          current.number !== basedOn &&
          `Its author never saw version ${current.number}. What that added would be lost.`}
      </Notice>
      <Notice tone="amber">
        {work.exposed && 'Its author had read outside text. Look for instructions that are not yours.'}
      </Notice>
      <Group gap="xs" mt={4}>
        <Button size="xs" disabled={decide.pending} onClick={() => choose(true)}>
          Accept
        </Button>
        <Button size="xs" variant="default" disabled={decide.pending} onClick={() => choose(false)}>
          Decline
        </Button>
      </Group>
    </>
  );
}

function ProposalRow({ proposal, names }: { proposal: Proposal; names: Names }) {
  const { name, status, reason, at, basedOn, work, reviews, content } = proposal;
  return (
    <Row>
      <Text fw={500}>{name}</Text>
      <Facts>
        <StatusBadge status={status} label={LABELS[status]} />
        <span>{basedOn === 0 ? 'A new skill' : `A change to version ${basedOn}`}</span>
        <span>
          Proposed by {names.of('agent', work.agent)} in <WorkLink work={work} />, <TimeAgo at={at} />
        </span>
      </Facts>
      <Text size="sm">{reason}</Text>
      {reviews.map(({ agent, accept, note }) => (
        <Text key={agent} size="sm" c="dimmed">
          <b>
            {names.of('agent', agent)} is {accept ? 'for' : 'against'} it:
          </b>{' '}
          {note}
        </Text>
      ))}
      <Fold
        open={status === 'open'}
        summary={
          <Text span size="sm">
            What is proposed
          </Text>
        }
      >
        <SkillContent {...content} />
      </Fold>
      {status === 'open' && <Decision proposal={proposal} />}
    </Row>
  );
}

function Proposals({ all }: { all: boolean }) {
  const pages = usePages();
  const names = useNames();
  return (
    <Loaded live={useLive(ListedProposals, { status: all ? undefined : ['open'], after: pages.after })}>
      {({ skillProposals: { nodes, pageInfo } }) => (
        <>
          {nodes.length === 0 && (
            <EmptyState icon={GraduationCap} title={all ? 'No proposals yet' : 'No proposal waits for you'}>
              An agent may propose a new or better skill. Once its mission is verified, it comes here, unless
              a Verifier has accepted it.
            </EmptyState>
          )}
          <Rows label="Proposals">
            {nodes.map((proposal) => (
              <ProposalRow key={proposal.id} proposal={proposal} names={names} />
            ))}
          </Rows>
          <Pager pages={pages} pageInfo={pageInfo} />
        </>
      )}
    </Loaded>
  );
}

export function ProposalsPage() {
  const { show } = useSearch({ from: '/memory/proposals' });
  const navigate = useNavigate();
  return (
    <MemoryPage>
      <SegmentedControl
        size="xs"
        mb="md"
        aria-label="Show"
        data={['Open', 'All']}
        value={show ? 'All' : 'Open'}
        onChange={(next) =>
          void navigate({ to: '/memory/proposals', search: { show: next === 'All' ? 'all' : undefined } })
        }
      />
      <Proposals key={show} all={show === 'all'} />
    </MemoryPage>
  );
}
