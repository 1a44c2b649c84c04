import { ActionIcon, Box, Button, Group, Stack, Text } from '@mantine/core';
import { FolderGit2, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Dialog, useFocusBack } from '../../editing/form-dialog';
import { useCommand, useLive } from '../../api';
import { Confirm, EmptyState, Loaded } from '../../ui';
import { DeleteRepository, RegisteredRepositories, type Repository } from './documents';
import { RepositoryForm } from './repository-form';

interface Props {
  onClose: () => void;
  /** So that a picker can choose the newcomer. */
  onAdded?: (id: string) => void;
}

type Step = { to: 'add'; repository?: undefined } | { to: 'change' | 'remove'; repository: Repository };

export function RepositoriesDialog({ opened, ...props }: Props & { opened: boolean }) {
  return opened && <Repositories {...props} />;
}

function Repositories({ onClose, onAdded }: Props) {
  useFocusBack();
  const live = useLive(RegisteredRepositories, {});
  const remove = useCommand(DeleteRepository);
  const [step, setStep] = useState<Step>();
  function back() {
    setStep(undefined);
    live.reload();
  }

  if (step?.to === 'remove') {
    const { id, name } = step.repository;
    return (
      <Confirm
        opened
        title="Remove this repository?"
        action="Remove"
        pending={remove.pending}
        onConfirm={() => void remove.run({ repository: id }).then(back)}
        onClose={back}
      >
        New missions can no longer start from {name}. The folder itself is not touched.
      </Confirm>
    );
  }
  if (step) {
    const saved = (id: string) => {
      back();
      if (step.to === 'add') onAdded?.(id);
    };
    return <RepositoryForm repository={step.repository} onSaved={saved} onClose={back} />;
  }

  const add = (
    <Button leftSection={<Plus size={16} />} onClick={() => setStep({ to: 'add' })}>
      Add repository
    </Button>
  );
  return (
    <Dialog title="Repositories" size="lg" onClose={onClose}>
      <Loaded live={live}>
        {({ repositories }) =>
          repositories.length === 0 ? (
            <EmptyState icon={FolderGit2} title="No repositories yet" action={add}>
              Register a folder, and any team can start a mission from a copy of its files.
            </EmptyState>
          ) : (
            <Stack gap={0}>
              <Text c="dimmed" mb="sm">
                Folders that missions can start from. They are only ever read.
              </Text>
              {repositories.map((repository) => (
                <Group
                  key={repository.id}
                  gap="xs"
                  py="xs"
                  wrap="nowrap"
                  style={{ borderTop: '1px solid var(--line)' }}
                >
                  <FolderGit2 size={16} color="var(--text-quiet)" />
                  <Box flex={1} miw={0} style={{ overflowWrap: 'anywhere' }}>
                    <Text fw={500}>{repository.name}</Text>
                    <Text size="xs" c="dimmed" ff="monospace">
                      {repository.path}
                    </Text>
                  </Box>
                  <ActionIcon
                    variant="subtle"
                    color="gray"
                    aria-label={`Change ${repository.name}`}
                    onClick={() => setStep({ to: 'change', repository })}
                  >
                    <Pencil size={16} />
                  </ActionIcon>
                  <ActionIcon
                    variant="subtle"
                    color="gray"
                    aria-label={`Remove ${repository.name}`}
                    onClick={() => setStep({ to: 'remove', repository })}
                  >
                    <Trash2 size={16} />
                  </ActionIcon>
                </Group>
              ))}
              <Group justify="flex-end" mt="sm">
                {add}
              </Group>
            </Stack>
          )
        }
      </Loaded>
    </Dialog>
  );
}
