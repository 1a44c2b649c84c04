import { Code, Text } from '@mantine/core';
import { ShieldAlert } from 'lucide-react';
import { labelOf, StatusBadge } from '../ui';
import { Card, Part, Verbatim } from './card';
import { Decision } from './decision';
import type { CardProps, OpenRequest } from './documents';

const WORDS = { approve: 'Allow once', reject: 'Deny', comment: 'Tell the agent why (optional)' };

/** Each argument under its name, with text as it will be used and not as JSON escapes it. */
function partsOf(json: string): [string, string][] {
  try {
    const parsed: unknown = JSON.parse(json);
    if (typeof parsed !== 'object' || parsed === null) return [['arguments', json]];
    return Object.entries(parsed).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value, null, 2),
    ]);
  } catch {
    return [['arguments', json]];
  }
}

export function ActionCard({
  mission,
  request,
  action,
}: CardProps & { action: NonNullable<OpenRequest['action']> }) {
  const badge = <StatusBadge status={action.risk} label={`${labelOf(action.risk)} risk`} />;
  return (
    <Card icon={ShieldAlert} title="Allow an action" badge={badge} at={request.openedAt}>
      <Text>
        {action.review === null ? 'An agent' : 'A check of submitted work'} asks to use{' '}
        <Code>{action.tool}</Code>, once and exactly like this:
      </Text>
      {partsOf(action.arguments).map(([name, value]) => (
        <Part key={name} label={name}>
          <Verbatim>{value}</Verbatim>
        </Part>
      ))}
      <Decision mission={mission} request={request} words={WORDS} />
    </Card>
  );
}
