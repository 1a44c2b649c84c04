import { Drawer, Text } from '@mantine/core';
import type { ComponentType } from 'react';
import { USUAL } from '../../teams/shared-settings';
import { formatCount, formatTokens, formatUsd } from '../../ui';
import { nextRun } from '../composer/next-run';
import { useRepository } from '../composer/repository-picker';
import { CARDS, usePlace } from '../places';
import classes from '../run.module.css';
import { busyThreads, useScene } from '../scene';
import { Cost } from './cost';
import { Environment } from './environment';
import { Protocol } from './protocol';
import { Questions } from './questions';
import { Scale } from './scale';
import { Success } from './success';
import { settingsOf } from './use-run-settings';
import { Workforce } from './workforce';

interface Card {
  title: string;
  value: string;
  /** In place of `value`. The card then opens on its simulated side. */
  simulated?: string | null;
  Content: ComponentType;
}

export function Cards() {
  const scene = useScene();
  const { mission, waiting } = scene;
  const [{ card }, go] = usePlace();
  const { chosen } = useRepository();
  const settings = settingsOf(scene);
  const open = waiting ? waiting.requests.length || Number(waiting.status === 'waiting') : 0;
  const criteria = mission?.criteria ?? [];
  const hosts = mission?.allowedHosts.length ?? 0;
  const next = nextRun.useValue();
  const { population, environment } = mission ?? next;
  const stage = mission?.protocol?.stages.find(({ state }) => scene.open && state === 'running');
  const cards: Record<(typeof CARDS)[number], Card> = {
    questions: { title: 'Questions', value: open > 0 ? `${open} for you` : 'None open', Content: Questions },
    protocol: {
      title: 'Protocol',
      value: mission
        ? [mission.protocol?.name ?? (scene.open ? 'None yet' : 'None'), stage?.title]
            .filter(Boolean)
            .join(': ')
        : next.protocol || 'The lead chooses',
      Content: Protocol,
    },
    workforce: {
      title: 'Workforce',
      value: scene.open
        ? `${busyThreads(mission).filter(({ persona }) => persona === null).length} at work`
        : `Up to ${settings.membersAtOnce ?? USUAL.membersAtOnce} at once`,
      simulated: population && `${formatCount(Number(population.size), 'persona')}, simulated`,
      Content: Workforce,
    },
    environment: {
      title: 'Environment',
      value: mission
        ? `${formatCount(mission.checks.length, 'check')}, ${hosts > 0 ? formatCount(hosts, 'host') : 'no network'}`
        : (chosen?.name ?? 'No repository'),
      simulated:
        environment &&
        ('revision' in environment ? `Simulated, revision ${environment.revision}` : 'Simulated'),
      Content: Environment,
    },
    success: {
      title: 'Success',
      value:
        criteria.length > 0
          ? `${criteria.filter(({ met }) => met).length} of ${criteria.length} met`
          : formatCount(settings.criteria.length, 'criterion', 'criteria'),
      Content: Success,
    },
    scale: {
      title: 'Duration & Scale',
      value: `${formatUsd(settings.budgetUsd ?? USUAL.budgetUsd)}, until ${settings.untilStopped ? 'stopped' : 'success'}`,
      Content: Scale,
    },
    cost: {
      title: 'Cost',
      value: `${formatTokens(mission?.budget.spentTokens ?? 0)} tokens${mission?.budget.renewsDaily ? ' today' : ''}`,
      Content: Cost,
    },
  };
  const offered = CARDS.filter((name) => name !== 'cost' || mission);
  const shown = card && offered.includes(card) ? cards[card] : undefined;

  return (
    <>
      <div className={classes.strip} role="group" aria-label="Overview">
        {offered.map((name) => (
          <button
            key={name}
            className={classes.card}
            data-urgent={(name === 'questions' && open > 0) || undefined}
            aria-haspopup="dialog"
            onClick={() => go({ card: name, side: cards[name].simulated ? 'simulated' : undefined })}
          >
            <Text span display="block" size="xs" c="dimmed">
              {cards[name].title}
            </Text>
            <Text span display="block" size="sm" fw={500} truncate>
              {cards[name].simulated ?? cards[name].value}
            </Text>
          </button>
        ))}
      </div>
      <Drawer
        opened={shown !== undefined}
        size={560}
        title={shown?.title}
        onClose={() => go({ card: undefined, side: undefined })}
      >
        {shown && <shown.Content />}
      </Drawer>
    </>
  );
}
