import { Checkbox, Group, NativeSelect, Textarea, TextInput } from '@mantine/core';
import { useState } from 'react';
import { graphql, useCommand, useLive, type Scalar, type VariablesOf } from '../api';
import { FormDialog } from '../editing/form-dialog';
import { sentenceCase, titleOf } from '../ui';

const WebhookTargets = graphql(`
  query WebhookTargets {
    teams(first: 1000) {
      nodes {
        id
        name
      }
    }
    missions(first: 200, status: [planning, running, sleeping, waiting, paused]) {
      nodes {
        id
        goal
      }
    }
  }
`);

const CreateWebhook = graphql(`
  mutation CreateWebhook($idempotencyKey: String!, $input: WebhookInput!) {
    receipt: createWebhook(idempotencyKey: $idempotencyKey, input: $input) {
      id
      secret
      refusal {
        message
      }
    }
  }
`);

type Input = VariablesOf<typeof CreateWebhook>['input'];

export interface MadeWebhook {
  id: string;
  secret: string;
  incoming: boolean;
}

const KINDS = [
  { value: 'start', label: 'Incoming: start a mission' },
  { value: 'wake', label: 'Incoming: wake a mission' },
  { value: 'report', label: "Outgoing: send missions' reports" },
];
const REPORTS: Scalar<'WebhookReport'>[] = ['started', 'stuck', 'decision', 'result'];
const EMPTY = {
  kind: 'start',
  name: '',
  team: '',
  goal: '',
  budget: '',
  approvePlans: false,
  mission: '',
  url: '',
  reports: REPORTS as string[],
};

/** NaN where it is no plain amount, since "1,50" must not become 150. */
const dollarsIn = (typed: string) => Number(/^\$?(\d+\.?\d*|\.\d+)$/.exec(typed.trim())?.[1]);

function inputOf({
  kind,
  name,
  team,
  goal,
  budget,
  approvePlans,
  mission,
  url,
  reports,
}: typeof EMPTY): Input {
  if (kind === 'wake') return { kind, name, mission };
  if (kind === 'report')
    return {
      kind,
      name,
      url: url.trim(),
      team: team || undefined,
      reports: REPORTS.filter((one) => reports.includes(one)),
    };
  const budgetUsd = budget.trim() === '' ? undefined : dollarsIn(budget);
  return {
    kind: 'start',
    name,
    team: team || undefined,
    goal: goal.trim() || undefined,
    budgetUsd,
    approvePlans,
  };
}

export function WebhookForm({
  onMade,
  onClose,
}: {
  onMade: (made: MadeWebhook) => void;
  onClose: () => void;
}) {
  const targets = useLive(WebhookTargets, {}).data;
  const create = useCommand(CreateWebhook, { inline: true });
  const [form, setForm] = useState(EMPTY);
  const { kind, name, url, mission, reports } = form;
  const input = inputOf(form);
  const badBudget = Number.isNaN(input.budgetUsd);
  const complete = {
    start: !badBudget,
    wake: mission !== '',
    report: url.trim() !== '' && reports.length > 0,
  }[input.kind];
  const bound = (key: 'kind' | 'name' | 'team' | 'goal' | 'budget' | 'mission' | 'url') => ({
    value: form[key],
    onChange: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      setForm({ ...form, [key]: value }),
  });
  async function submit() {
    const { id, secret } = (await create.run({ input }))?.receipt ?? {};
    if (id && secret) onMade({ id, secret, incoming: kind !== 'report' });
  }

  return (
    <FormDialog
      title="New webhook"
      action="Create"
      dirty={form !== EMPTY}
      ready={name.trim() !== '' && complete}
      command={create}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description={kind === 'wake' && 'Also the name of the event that the mission is told of.'}
        data-autofocus
        {...bound('name')}
      />
      <NativeSelect label="What it does" data={KINDS} {...bound('kind')} />
      {kind === 'report' && <TextInput label="Address" placeholder="https://" {...bound('url')} />}
      {kind === 'wake' ? (
        <NativeSelect
          label="Mission"
          data={[
            { value: '', label: 'Choose one that has not ended' },
            ...(targets?.missions.nodes ?? []).map(({ id, goal }) => ({
              value: id,
              label: `${titleOf(goal)} (${id})`,
            })),
          ]}
          {...bound('mission')}
        />
      ) : (
        <NativeSelect
          label="Team"
          data={[
            { value: '', label: kind === 'report' ? 'Every team' : 'The default team' },
            ...(targets?.teams.nodes ?? []).map(({ id, name: label }) => ({ value: id, label })),
          ]}
          {...bound('team')}
        />
      )}
      {kind === 'start' && (
        <>
          <Textarea
            label="Goal"
            description={'A request\'s body is added to it. With none, each request gives {"goal": "…"}.'}
            autosize
            minRows={2}
            maxRows={8}
            {...bound('goal')}
          />
          <TextInput
            label="Budget in dollars"
            placeholder="The team's own"
            inputMode="decimal"
            error={badBudget && 'Write it as 2.50, with no comma.'}
            {...bound('budget')}
          />
          <Checkbox
            label="Approve plans in advance, but never risky actions"
            checked={form.approvePlans}
            onChange={(event) => setForm({ ...form, approvePlans: event.currentTarget.checked })}
          />
        </>
      )}
      {kind === 'report' && (
        <Checkbox.Group
          label="Reports"
          value={reports}
          onChange={(chosen) => setForm({ ...form, reports: chosen })}
        >
          <Group mt={6}>
            {REPORTS.map((report) => (
              <Checkbox key={report} value={report} label={sentenceCase(report)} />
            ))}
          </Group>
        </Checkbox.Group>
      )}
    </FormDialog>
  );
}
