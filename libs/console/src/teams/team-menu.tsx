import type { ReactNode } from 'react';
import { useCommand } from '../api';
import { EntryMenu } from '../editing/entry-menu';
import { DeleteTeam } from './documents';

interface Props {
  team: { id: string; name: string };
  onDeleted?: () => void;
  children?: ReactNode;
}

export function TeamMenu({ team, ...rest }: Props) {
  const remove = useCommand(DeleteTeam);
  return (
    <EntryMenu
      kind="team"
      entry={team}
      warning={`${team.name} will be deleted for good. Its agents stay, and so do its missions.`}
      deleting={remove.pending}
      onDelete={() => remove.run({ team: team.id })}
      {...rest}
    />
  );
}
