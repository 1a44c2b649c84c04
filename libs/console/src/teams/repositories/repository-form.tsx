import { Textarea, TextInput } from '@mantine/core';
import type { ChangeEvent } from 'react';
import { FormDialog } from '../../editing/form-dialog';
import { pick, useDraft } from '../../editing/use-draft';
import { useCommand } from '../../api';
import { CreateRepository, UpdateRepository, type Repository } from './documents';

const CODE = {
  spellCheck: false,
  autoCapitalize: 'none',
  styles: { input: { fontFamily: 'var(--mantine-font-family-monospace)' } },
};

const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

interface Props {
  /** Left out for a new one. */
  repository?: Repository;
  onSaved: (id: string) => void;
  onClose: () => void;
}

export function RepositoryForm({ repository, onSaved, onClose }: Props) {
  const create = useCommand(CreateRepository, { inline: true });
  const update = useCommand(UpdateRepository, { inline: true });
  const { value, changed, set } = useDraft({
    name: repository?.name ?? '',
    path: repository?.path ?? '',
    setup: repository?.setup ?? '',
    checks: repository?.checks.join('\n') ?? '',
    protect: repository?.protect.join('\n') ?? '',
  });
  const bind = (field: keyof typeof value) => ({
    value: value[field],
    onChange: (event: ChangeEvent<{ value: string }>) => set({ [field]: event.currentTarget.value }),
  });
  const path = value.path.trim();
  const folder = path.split('/').findLast(Boolean) ?? '';

  async function save() {
    const input = {
      name: value.name.trim() || folder,
      path,
      setup: value.setup.trim() || null,
      checks: linesOf(value.checks),
      protect: linesOf(value.protect),
    };
    const id = repository
      ? (await update.run({ repository: repository.id, changes: pick(input, changed) })) && repository.id
      : (await create.run({ input }))?.createRepository.id;
    if (id) onSaved(id);
  }

  return (
    <FormDialog
      title={repository ? 'Change a repository' : 'Add a repository'}
      action={repository ? 'Save' : 'Add'}
      size="lg"
      dirty={changed.length > 0}
      ready={path !== ''}
      command={repository ? update : create}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        label="Folder"
        description="Its whole path on the machine that runs Musterlog. Missions work on a copy."
        placeholder="/srv/code/shop"
        required
        data-autofocus
        {...CODE}
        {...bind('path')}
      />
      <TextInput label="Name" placeholder={folder || "The folder's name"} {...bind('name')} />
      <TextInput
        label="Setup command"
        description="Prepares the files that git ignores. It may use the network."
        placeholder="npm ci"
        {...CODE}
        {...bind('setup')}
      />
      <Textarea
        label="Checks"
        description="Commands that must succeed on the result, one to a line."
        placeholder="npm test"
        autosize
        {...CODE}
        {...bind('checks')}
      />
      <Textarea
        label="Protected files"
        description="What no agent may change, one pattern to a line."
        placeholder="tests/**"
        autosize
        {...CODE}
        {...bind('protect')}
      />
    </FormDialog>
  );
}
