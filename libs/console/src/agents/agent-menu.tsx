import { useCommand } from '../api';
import { EntryMenu } from '../editing/entry-menu';
import { DeleteAgent } from './documents';

interface Props {
  agent: { id: string; name: string; teams: { name: string }[] };
  dirty?: boolean;
  onDeleted?: () => void;
}

export function AgentMenu({ agent, ...rest }: Props) {
  const remove = useCommand(DeleteAgent);
  const teams = new Intl.ListFormat('en').format(agent.teams.map(({ name }) => name));
  return (
    <EntryMenu
      kind="agent"
      entry={agent}
      warning={`${agent.name} will be deleted for good${teams && `, and will leave ${teams}`}. Missions that have started go on as they are.`}
      deleting={remove.pending}
      onDelete={() => remove.run({ agent: agent.id })}
      {...rest}
    />
  );
}
