import { Group, Input, NativeSelect, NumberInput, Textarea, TextInput } from '@mantine/core';
import { CodeInput } from '../editing/code-input';
import { Repeated } from '../editing/repeated';
import { sentenceCase } from '../ui';
import {
  BLANK_CHANGE,
  faultsIn,
  OPERATIONS,
  type Change,
  type EventDraft,
  type WorldTexts,
} from './world-draft';

interface Props<Value> {
  value: Value;
  set: (changes: Partial<Value>) => void;
}

export function WorldFields({ value, set }: Props<WorldTexts>) {
  const faults = faultsIn(value);
  return (
    <>
      <CodeInput
        label="State"
        description="A JSON object."
        value={value.state}
        error={faults.state}
        onChange={(event) => set({ state: event.currentTarget.value })}
      />
      <Textarea
        label="Rules"
        description="For agents: what the state means, and how they may act. Only the schema is enforced."
        autosize
        maxRows={8}
        value={value.description}
        onChange={(event) => set({ description: event.currentTarget.value })}
      />
      <CodeInput
        label="Schema"
        description="Optional. A JSON Schema that every state must fit."
        minRows={1}
        maxRows={8}
        value={value.schema}
        error={faults.schema}
        onChange={(event) => set({ schema: event.currentTarget.value })}
      />
    </>
  );
}

function ChangeFields({ value: { op, path, value }, set }: Props<Change>) {
  return (
    <>
      <NativeSelect
        size="xs"
        aria-label="Operation"
        data={OPERATIONS.map((name) => ({ value: name, label: sentenceCase(name) }))}
        value={op}
        onChange={(event) => set({ op: event.currentTarget.value as Change['op'] })}
      />
      <TextInput
        size="xs"
        flex="1 1 120px"
        aria-label="Path"
        placeholder="/stock/bolts"
        autoCapitalize="off"
        value={path}
        onChange={(event) => set({ path: event.currentTarget.value })}
      />
      {op !== 'remove' && (
        <TextInput
          size="xs"
          flex="1 1 120px"
          aria-label="Value"
          placeholder="Value"
          autoCapitalize="off"
          value={value}
          onChange={(event) => set({ value: event.currentTarget.value })}
        />
      )}
    </>
  );
}

/** `now` is what the earliest time is called. */
export function EventFields({ value, set, now }: Props<EventDraft> & { now: string }) {
  const times = [
    { value: 'now', label: now },
    { value: 'after', label: 'After a while' },
    { value: 'at', label: 'At a set time' },
  ];
  return (
    <>
      <TextInput
        label="Name"
        value={value.name}
        onChange={(event) => set({ name: event.currentTarget.value })}
      />
      <Textarea
        label="What agents are told"
        autosize
        maxRows={8}
        value={value.data}
        onChange={(event) => set({ data: event.currentTarget.value })}
      />
      <Group gap="sm">
        <NativeSelect
          label="When"
          data={times}
          value={value.when}
          onChange={(event) => set({ when: event.currentTarget.value as EventDraft['when'] })}
        />
        {value.when === 'after' && (
          <NumberInput
            label="Minutes"
            w={110}
            allowNegative={false}
            hideControls
            value={value.minutes}
            onChange={(minutes) => set({ minutes })}
          />
        )}
        {value.when === 'at' && (
          <TextInput
            label="Your local time"
            type="datetime-local"
            max="9999-12-31T23:59"
            value={value.at}
            onChange={(event) => set({ at: event.currentTarget.value })}
          />
        )}
      </Group>
      <Input.Wrapper
        label="Changes to the state"
        labelElement="div"
        description="All are made, or none. A value is read as JSON, or else as text."
        styles={{ description: { marginBottom: 8 } }}
      >
        <Repeated
          noun="change"
          items={value.changes}
          blank={BLANK_CHANGE}
          most={100}
          onChange={(changes) => set({ changes })}
        >
          {(change, setChange) => <ChangeFields value={change} set={setChange} />}
        </Repeated>
      </Input.Wrapper>
    </>
  );
}
