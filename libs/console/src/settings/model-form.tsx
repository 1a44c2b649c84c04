import {
  Autocomplete,
  Button,
  Checkbox,
  Group,
  NativeSelect,
  PasswordInput,
  SimpleGrid,
  Stack,
  TextInput,
} from '@mantine/core';
import { useState } from 'react';
import { useCommand } from '../api';
import { Notice } from '../ui';
import { SaveProvider, SetDefaultModel, TestModel, type ModelSettings, type Provider } from './documents';

interface Props {
  settings: ModelSettings;
  /** The provider to begin with. */
  initial?: string;
  /** On a first visit there is no other default to keep. */
  first?: boolean;
  onSaved: () => void;
}

export function ModelForm({ initial, ...props }: Props) {
  const { providers, defaultModel } = props.settings;
  const [name, setName] = useState(initial ?? defaultModel?.split('/')[0]);
  const provider = providers.find((one) => one.name === name) ?? providers[0];
  return (
    <Stack>
      <NativeSelect
        label="Provider"
        data={providers.map(({ name: value, title: label }) => ({ value, label }))}
        value={provider?.name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      {provider && <ProviderForm key={provider.name} provider={provider} {...props} />}
    </Stack>
  );
}

function ProviderForm({
  provider,
  settings,
  first,
  onSaved,
}: Omit<Props, 'initial'> & { provider: Provider }) {
  const prefix = `${provider.name}/`;
  const isDefault = settings.defaultModel?.startsWith(prefix) ?? false;
  const idOf = (model: string) => (model.startsWith(prefix) ? model.slice(prefix.length) : model);
  const [id, setId] = useState(idOf((isDefault ? settings.defaultModel : provider.suggestedModels[0]) ?? ''));
  const [baseUrl, setBaseUrl] = useState(provider.baseUrl ?? '');
  const [apiKey, setApiKey] = useState('');
  const [asDefault, setAsDefault] = useState(isDefault || first === true || settings.defaultModel === null);
  const [failure, setFailure] = useState<string>();
  const test = useCommand(TestModel, { inline: true });
  const save = useCommand(SaveProvider, { inline: true });
  const choose = useCommand(SetDefaultModel, { inline: true });
  const model = prefix + idOf(id.trim());
  const untouched = provider.source !== null && apiKey === '' && baseUrl === provider.baseUrl;
  const connection = untouched ? undefined : { baseUrl, apiKey: apiKey || undefined };

  async function store() {
    if (connection && !(await save.run({ provider: provider.name, connection }))) return;
    if (asDefault && !(await choose.run({ model }))) return;
    onSaved();
  }

  async function testAndStore() {
    setFailure(undefined);
    const result = (await test.run({ model, connection }))?.testModel;
    if (result?.failure) setFailure(result.failure.message);
    else if (result) await store();
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void testAndStore();
      }}
    >
      <Stack>
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <Autocomplete
            label="Model"
            required
            withAsterisk={false}
            spellCheck={false}
            autoCapitalize="none"
            filter={({ options }) => options}
            data={provider.suggestedModels.map(idOf)}
            value={id}
            onChange={setId}
          />
          <TextInput
            label="Address"
            required
            withAsterisk={false}
            inputMode="url"
            placeholder="http://127.0.0.1:8080/v1"
            value={baseUrl}
            onChange={(event) => setBaseUrl(event.currentTarget.value)}
          />
        </SimpleGrid>
        <PasswordInput
          label="API key"
          description="It is stored encrypted, and never shown again."
          autoComplete="off"
          placeholder={
            provider.hasKey
              ? 'Leave empty to keep the present key'
              : provider.needsKey
                ? undefined
                : 'If the server wants one'
          }
          value={apiKey}
          onChange={(event) => setApiKey(event.currentTarget.value)}
        />
        {!first && (
          <Checkbox
            label="Use this model for agents that name none"
            checked={asDefault}
            onChange={() => setAsDefault(!asDefault)}
          />
        )}
        <Notice>{failure ?? test.problem ?? save.problem ?? choose.problem ?? settings.storeProblem}</Notice>
        <Group gap="xs">
          <Button type="submit" loading={test.pending || save.pending || choose.pending}>
            Test and save
          </Button>
          {failure && (
            <Button variant="subtle" color="gray" onClick={() => void store()}>
              Save anyway
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}
