import { Autocomplete, Flex, NativeSelect } from '@mantine/core';
import { graphql, useLive } from '../../api';

const ModelChoices = graphql(`
  query ModelChoices {
    system {
      defaultModel
    }
    modelSettings {
      providers {
        name
        suggestedModels
      }
    }
    agents(first: 1000) {
      nodes {
        model
      }
    }
  }
`);

/** A model's own id may hold slashes too. */
function partsOf(model: string | null): { provider: string; id: string } {
  const [provider = '', ...rest] = (model ?? '').split('/');
  return { provider, id: rest.join('/') };
}

/** False while a provider has been chosen and no model yet. */
export const isWholeModel = (model: string | null): boolean => model === null || partsOf(model).id !== '';

interface Props {
  /** `provider/ID`, or null for none of its own. */
  value: string | null;
  /** Called at each keystroke, so check `isWholeModel` before saving. */
  onChange: (model: string | null) => void;
  /** What null stands for, where that is not the default model. */
  inherited?: { label: string; model: string | null };
  error?: string;
}

export function ModelPicker({ value, onChange, inherited, error }: Props) {
  const { data } = useLive(ModelChoices, {});
  const { provider, id } = partsOf(value);
  const fallback = inherited?.model ?? data?.system.defaultModel ?? null;
  const providers = data?.modelSettings.providers ?? [];
  const used = data?.agents.nodes.map(({ model }) => model) ?? [];
  const known = [fallback, ...used, ...providers.flatMap(({ suggestedModels }) => suggestedModels)].map(
    partsOf,
  );
  const idsOf = (wanted: string) => [
    ...new Set(known.filter((model) => model.provider === wanted && model.id).map((model) => model.id)),
  ];

  function type(text: string) {
    // People paste the whole name, as it stands in the settings.
    const typed = text.trim();
    onChange(typed.startsWith(`${provider}/`) && provider !== 'openrouter' ? typed : `${provider}/${typed}`);
  }

  return (
    <Flex gap="xs" wrap="wrap" align="flex-start">
      <NativeSelect
        label="Provider"
        flex="1 1 150px"
        value={provider}
        data={[
          { value: '', label: inherited?.label ?? 'Default' },
          ...new Set([...providers.map(({ name }) => name), provider].filter(Boolean)),
        ]}
        onChange={({ currentTarget: { value: next } }) =>
          onChange(next ? `${next}/${idsOf(next)[0] ?? ''}` : null)
        }
      />
      <Autocomplete
        label="Model"
        flex="2 1 220px"
        disabled={value === null}
        placeholder={value === null ? (fallback ?? 'No default model') : "The model's id at its provider"}
        value={id}
        data={idsOf(provider)}
        onChange={type}
        error={error}
        spellCheck={false}
        autoCapitalize="none"
      />
    </Flex>
  );
}
