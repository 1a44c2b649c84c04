import { useParams } from '@tanstack/react-router';
import { useLive } from '../api';
import { AgentEditor } from './agent-editor';
import { EditedAgent } from './documents';
import { StoredEntry } from '../editing/stored-entry';

export const NewAgentPage = () => <AgentEditor />;

export function AgentPage() {
  const { agentId } = useParams({ from: '/agents/$agentId' });
  const live = useLive(EditedAgent, { id: agentId });
  return (
    <StoredEntry key={agentId} live={live} entry={live.data?.agent}>
      {(agent) => <AgentEditor live={agent} />}
    </StoredEntry>
  );
}
