import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import { FolderGit2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useLive } from '../../api';
import { RegisteredRepositories, RepositoriesDialog } from '../../teams';
import { changeNextRun, nextRun } from './next-run';

const MANAGE = '+';

export function useRepository() {
  const { repository } = nextRun.useValue();
  const all = useLive(RegisteredRepositories, {}).data?.repositories;
  return { all, chosen: all?.find(({ id }) => id === repository) };
}

export function RepositoryPicker(props: Pick<NativeSelectProps, 'size' | 'label' | 'maw'>) {
  const { all, chosen } = useRepository();
  const [managing, setManaging] = useState(false);
  const gone = all !== undefined && !chosen && !managing;
  useEffect(() => {
    if (gone) changeNextRun({ repository: '' });
  }, [gone]);
  return (
    <>
      <NativeSelect
        {...props}
        aria-label="Repository"
        leftSection={<FolderGit2 size={14} />}
        data={[
          { value: '', label: 'No repository' },
          ...(all ?? []).map(({ id, name }) => ({ value: id, label: name })),
          { value: MANAGE, label: 'Add or change…' },
        ]}
        value={chosen?.id ?? ''}
        onChange={({ currentTarget: { value } }) =>
          value === MANAGE ? setManaging(true) : changeNextRun({ repository: value })
        }
      />
      <RepositoriesDialog
        opened={managing}
        onAdded={(repository) => changeNextRun({ repository })}
        onClose={() => setManaging(false)}
      />
    </>
  );
}
