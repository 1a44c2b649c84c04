import { Paperclip } from 'lucide-react';
import { ButtonLink } from '../../ui';

interface Props {
  team: string;
  mission?: string;
  /** Of the files that wait for the next run. */
  count: number;
}

export function FilesLink({ team, mission, count }: Props) {
  const look = {
    size: 'xs',
    px: 7,
    flex: 'none',
    variant: count > 0 ? 'light' : 'subtle',
    color: count > 0 ? undefined : 'gray',
  };
  const clip = <Paperclip size={15} role="img" aria-label="Knowledge files" />;
  return mission ? (
    <ButtonLink {...look} to="/missions/$missionId/$view" params={{ missionId: mission, view: 'memory' }}>
      {clip}
    </ButtonLink>
  ) : (
    <ButtonLink {...look} to="/teams/$teamId/$view" params={{ teamId: team, view: 'memory' }}>
      {clip}
      {count > 0 && <>&nbsp;{count}</>}
    </ButtonLink>
  );
}
