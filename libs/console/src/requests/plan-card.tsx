import { Stack, Text } from '@mantine/core';
import { ChevronRight, ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { Reasons, StageProgress } from '../protocols/progress';
import { AgentFace, formatCount, formatTokens, formatUsd, Markdown, Notice, type Look } from '../ui';
import { Card, Part, Scope, Verbatim } from './card';
import classes from './card.module.css';
import { Decision } from './decision';
import type { CardProps, OpenRequest } from './documents';
import { StopButton } from './stop-button';
import { TaskGraph } from './task-graph';

type Plan = NonNullable<OpenRequest['plan']>;

const WORDS = { approve: 'Approve plan', reject: 'Send back', comment: 'What should change?' };

function Fold({
  title,
  agent,
  note,
  children,
}: {
  title: string;
  agent?: Look;
  note?: string;
  children: ReactNode;
}) {
  return (
    <details className={classes.fold}>
      <summary>
        <ChevronRight size={14} color="var(--text-quiet)" />
        <Text span size="sm" fw={500} flex={1}>
          {title}
        </Text>
        <Text span size="xs" c="dimmed" maw="40%" truncate>
          {note}
        </Text>
        {agent && <AgentFace agent={agent} size={20} decorative />}
      </summary>
      <Stack gap="sm" pl={24} pb="sm" fz="sm">
        {children}
      </Stack>
    </details>
  );
}

function Criteria({ label, items }: { label: string; items: string[] }) {
  if (items.length === 0) return null;
  return (
    <Part label={label}>
      <ol className={classes.list}>
        {items.map((text, index) => (
          <li key={index}>{text}</li>
        ))}
      </ol>
    </Part>
  );
}

export function PlanCard({ mission, request, plan }: CardProps & { plan: Plan }) {
  const { tasks, specialists, options, estimate, protocol, cases } = plan;
  const { usd, spentUsd, tokens, spentTokens } = mission.budget;
  const agents = [...mission.team.members, ...specialists];
  const agentOf = (id: string): Look => agents.find((agent) => agent.id === id) ?? { name: id };
  const price = estimate.usd === null ? 'at an unknown price' : `for about ${formatUsd(estimate.usd)}`;
  const tooDear = (estimate.usd ?? 0) > usd - spentUsd || estimate.tokens > tokens - spentTokens;

  return (
    <Card icon={ListChecks} title="Approve the plan" at={request.openedAt}>
      {protocol && (
        <>
          <Part label="Protocol">
            <Text fw={500}>{protocol.name}</Text>
          </Part>
          <Reasons protocol={protocol} />
          {protocol.stages.length > 0 && (
            <Part label="Stages">
              <StageProgress protocol={protocol} />
            </Part>
          )}
        </>
      )}
      {cases !== null && (
        <Notice tone="blue">{formatCount(cases, 'case')}: the first task is done once for each.</Notice>
      )}
      {tasks.some(({ dependsOn }) => dependsOn.length > 0) && (
        <TaskGraph tasks={tasks.map((task) => ({ ...task, agent: agentOf(task.worker) }))} />
      )}
      <Part label={formatCount(tasks.length, 'task')}>
        {tasks.map((task) => (
          <Fold
            key={task.id}
            title={task.title}
            agent={agentOf(task.worker)}
            note={[
              protocol?.stages.find(({ id }) => id === task.stage)?.title,
              task.alternative && `An approach to “${task.alternative}”`,
              agentOf(task.worker).name,
            ]
              .filter(Boolean)
              .join(' · ')}
          >
            <Markdown>{task.brief}</Markdown>
            <Scope paths={task.scope} />
            <Criteria
              label={`Verified by ${task.verifiers.map((id) => agentOf(id).name).join(', ')}`}
              items={task.criteria}
            />
            {task.checks.length > 0 && (
              <Part label="Commands that must pass">
                {task.checks.map((check, index) => (
                  <Verbatim key={index}>{check}</Verbatim>
                ))}
              </Part>
            )}
          </Fold>
        ))}
      </Part>
      {specialists.length > 0 && (
        <Part label="Specialists to bring in">
          {specialists.map((agent) => (
            <Fold key={agent.id} title={agent.name} agent={agent} note={agent.position}>
              <Text size="xs" c="dimmed">
                A {agent.role} on {agent.model}
              </Text>
              <Markdown>{agent.instructions}</Markdown>
            </Fold>
          ))}
        </Part>
      )}
      {options.length > 0 && (
        <Part label="Other options that were weighed">
          {options.map(({ title, summary }, index) => (
            <Fold key={index} title={title}>
              <Markdown>{summary}</Markdown>
            </Fold>
          ))}
        </Part>
      )}
      <Criteria label="The mission is done when" items={plan.criteria} />
      <Part label="Rough estimate">
        {formatTokens(estimate.tokens)} tokens {price}. The budget has{' '}
        {formatUsd(Math.max(0, usd - spentUsd))} and {formatTokens(Math.max(0, tokens - spentTokens))} tokens
        left.
      </Part>
      {tooDear && (
        <Notice tone="amber">That may not be enough. The mission will wait for you if it runs out.</Notice>
      )}
      <Decision mission={mission} request={request} words={WORDS} needsComment>
        <StopButton mission={mission.id} />
      </Decision>
    </Card>
  );
}
