import { useParams } from '@tanstack/react-router';
import { useLive } from '../../api';
import { StoredEntry } from '../../editing/stored-entry';
import { StoredTeam } from '../documents';
import { TeamEditor } from './team-editor';

export const NewTeamPage = () => <TeamEditor section={useParams({ from: '/new-team/$section' }).section} />;

export function EditTeamPage() {
  const { teamId, section } = useParams({ from: '/teams/$teamId/edit/$section' });
  const live = useLive(StoredTeam, { id: teamId });
  return (
    <StoredEntry key={teamId} live={live} entry={live.data?.team}>
      {(team) => <TeamEditor live={team} section={section} />}
    </StoredEntry>
  );
}
