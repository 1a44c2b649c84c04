import { Button, Text } from '@mantine/core';
import { useCommand } from '../api';
import { InlineForm } from '../editing/inline-form';
import { pick } from '../editing/use-draft';
import { Fold, Notice, Output } from '../ui';
import { EditWorld, InjectEvent, type World } from './documents';
import { asJson, eventOf, faultsIn, isComplete, type EventDraft, type WorldTexts } from './world-draft';
import { EventFields, WorldFields } from './world-fields';

export interface WorldEdit {
  value: WorldTexts;
  /** As it was when the editing began, at the revision `basedOn`. Left out for a new environment. */
  from?: WorldTexts;
  basedOn: number;
}

interface Props<Draft> {
  mission: string;
  draft: Draft;
  /** Undefined closes the form. */
  onChange: (draft: Draft | undefined) => void;
}

export function WorldForm({
  mission,
  draft,
  world,
  onChange,
}: Props<WorldEdit> & { world: World | null | undefined }) {
  const edit = useCommand(EditWorld, { inline: true });
  const { value, from, basedOn } = draft;
  const changed = (['description', 'state', 'schema'] as const).filter(
    (field) => value[field] !== from?.[field],
  );
  const ready = changed.length > 0 && !Object.values(faultsIn(value)).some(Boolean);
  const overtaken = world && world.revision !== basedOn && !edit.pending;
  async function save(revision: number) {
    const texts = pick({ ...value, schema: value.schema.trim() }, changed);
    if (await edit.run({ mission, ...texts, basedOn: revision })) onChange(undefined);
  }
  return (
    <InlineForm
      label="Environment"
      action="Save environment"
      ready={ready}
      command={edit}
      more={
        overtaken && (
          <Button variant="default" disabled={!ready} onClick={() => void save(world.revision)}>
            Replace it with mine
          </Button>
        )
      }
      onSubmit={() => save(basedOn)}
      onClose={() => onChange(undefined)}
    >
      <Text c="dimmed">
        {from
          ? 'An edit wakes nobody. Agents are told of it at their next step.'
          : 'The tasks that start from now on can read it and act on it. The lead cannot.'}
      </Text>
      <WorldFields value={value} set={(changes) => onChange({ ...draft, value: { ...value, ...changes } })} />
      {overtaken && (
        <>
          <Notice tone="amber">The environment has changed while you were editing.</Notice>
          <Fold open summary={`The state as it is now, at revision ${world.revision}`}>
            <Output>{asJson(world.state)}</Output>
          </Fold>
        </>
      )}
    </InlineForm>
  );
}

export function EventForm({ mission, draft, onChange }: Props<EventDraft>) {
  const inject = useCommand(InjectEvent, { inline: true });
  return (
    <InlineForm
      label="Event"
      action={draft.when === 'now' ? 'Inject now' : 'Schedule'}
      ready={isComplete(draft)}
      command={inject}
      onSubmit={async () => {
        if (await inject.run({ mission, ...eventOf(draft) })) onChange(undefined);
      }}
      onClose={() => onChange(undefined)}
    >
      <EventFields now="Now" value={draft} set={(changes) => onChange({ ...draft, ...changes })} />
    </InlineForm>
  );
}
