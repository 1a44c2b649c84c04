import {
  Button,
  FileButton,
  Group,
  Input,
  NativeSelect,
  NumberInput,
  Stack,
  TagsInput,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { client, messageOf, useLive } from '../api';
import { Repeated } from '../editing/repeated';
import { readYaml } from '../editing/yaml-files';
import { Part } from '../requests';
import { Notice } from '../ui';
import { SamplePopulation } from './documents';
import {
  BLANK_SEGMENT,
  BLANK_TRAIT,
  definitionOf,
  draftOf,
  gapIn,
  type PopulationDraft,
  type TraitDraft,
} from './population-draft';
import { PopulationSample } from './population-sample';

interface Props {
  value: PopulationDraft;
  onChange: (value: PopulationDraft) => void;
}

const KINDS = [
  { value: 'values', label: 'One of' },
  { value: 'range', label: 'Range' },
];

function TraitFields({ trait, set }: { trait: TraitDraft; set: (changes: Partial<TraitDraft>) => void }) {
  const bound = { size: 'xs', flex: '1 1 70px', allowDecimal: false, hideControls: true };
  return (
    <>
      <TextInput
        size="xs"
        flex="1 1 100px"
        aria-label="Trait"
        placeholder="Trait"
        value={trait.name}
        onChange={(event) => set({ name: event.currentTarget.value })}
      />
      <NativeSelect
        size="xs"
        aria-label="Kind"
        data={KINDS}
        value={trait.kind}
        onChange={(event) => set({ kind: event.currentTarget.value as TraitDraft['kind'] })}
      />
      {trait.kind === 'range' ? (
        <Group gap={6} flex="3 1 200px" wrap="nowrap">
          <NumberInput
            {...bound}
            aria-label="From"
            placeholder="From"
            value={trait.min}
            onChange={(min) => set({ min })}
          />
          <NumberInput
            {...bound}
            aria-label="To"
            placeholder="To"
            value={trait.max}
            onChange={(max) => set({ max })}
          />
        </Group>
      ) : (
        <TagsInput
          size="xs"
          flex="3 1 200px"
          miw={0}
          aria-label="Values"
          placeholder="Add a value"
          allowDuplicates
          value={trait.values}
          onChange={(values) => set({ values })}
        />
      )}
    </>
  );
}

function FromFile({ onChange }: Pick<Props, 'onChange'>) {
  const [problem, setProblem] = useState<string>();
  const reset = useRef<() => void>(null);
  async function take(file: File) {
    reset.current?.();
    const { data, error } = await client.query(SamplePopulation, { population: await readYaml(file) });
    setProblem(error && messageOf(error));
    if (data) onChange(draftOf(data.samplePopulation.definition));
  }
  return (
    <>
      <div>
        <FileButton
          accept=".yaml,.yml,.json"
          resetRef={reset}
          onChange={(file) => file && void take(file).catch((error: unknown) => setProblem(messageOf(error)))}
        >
          {(props) => (
            <Button {...props} size="compact-sm" variant="default" leftSection={<Upload size={14} />}>
              Fill in from a file
            </Button>
          )}
        </FileButton>
      </div>
      <Notice>{problem}</Notice>
    </>
  );
}

function Preview({ value }: Pick<Props, 'value'>) {
  const [settled] = useDebouncedValue(value, 400);
  const gap = gapIn(settled);
  const { data, error } = useLive(
    SamplePopulation,
    { population: definitionOf(settled) },
    { pause: gap !== undefined, once: true },
  );
  return (
    <Part label="Preview">
      {gap ? (
        <Text size="sm" c="dimmed">
          {gap}
        </Text>
      ) : error ? (
        <Notice tone="amber">{messageOf(error)}</Notice>
      ) : (
        data && <PopulationSample population={data.samplePopulation} />
      )}
    </Part>
  );
}

export function PopulationFields({ value, onChange }: Props) {
  const change = (changes: Partial<PopulationDraft>) => onChange({ ...value, ...changes });
  return (
    <Stack gap="sm">
      <FromFile onChange={onChange} />
      <Textarea
        label="What all have in common"
        description="Every persona is told this."
        autosize
        maxRows={6}
        value={value.description}
        onChange={(event) => change({ description: event.currentTarget.value })}
      />
      <Group grow align="flex-start" gap="sm">
        <NumberInput
          label="Personas"
          description="Up to 1,000."
          allowDecimal={false}
          allowNegative={false}
          hideControls
          value={value.size}
          onChange={(size) => change({ size })}
        />
        <NumberInput
          label="Seed"
          description="It fixes the draw."
          allowDecimal={false}
          allowNegative={false}
          hideControls
          value={value.seed}
          onChange={(seed) => change({ seed })}
        />
      </Group>
      <Repeated
        boxed
        noun="segment"
        items={value.segments}
        blank={BLANK_SEGMENT}
        most={20}
        onChange={(segments) => change({ segments })}
      >
        {(segment, set) => (
          <>
            <Group gap="sm" wrap="nowrap">
              <TextInput
                label="Name"
                flex={1}
                value={segment.name}
                onChange={(event) => set({ name: event.currentTarget.value })}
              />
              <NumberInput
                label="Weight"
                w={90}
                allowNegative={false}
                hideControls
                value={segment.weight}
                onChange={(weight) => set({ weight })}
              />
            </Group>
            <Textarea
              label="Description"
              autosize
              maxRows={6}
              value={segment.description}
              onChange={(event) => set({ description: event.currentTarget.value })}
            />
            <Input.Wrapper
              label="Traits"
              labelElement="div"
              description="Each is drawn on its own. Weight values as in “city = 3, village = 1”."
              styles={{ description: { marginBottom: 8 } }}
            >
              <Repeated
                noun="trait"
                items={segment.traits}
                blank={BLANK_TRAIT}
                most={30}
                onChange={(traits) => set({ traits })}
              >
                {(trait, setTrait) => <TraitFields trait={trait} set={setTrait} />}
              </Repeated>
            </Input.Wrapper>
          </>
        )}
      </Repeated>
      <Preview value={value} />
    </Stack>
  );
}
