import { graphql, type FragmentOf } from '../api';
import { TextLink } from '../ui';

export const PieceOfWork = graphql(`
  fragment PieceOfWork on Work {
    mission
    task
    agent
    exposed
  }
`);

export function WorkLink({ work: { mission, task } }: { work: FragmentOf<typeof PieceOfWork> }) {
  return (
    <TextLink
      underline="always"
      to="/missions/$missionId/$view"
      params={{ missionId: mission, view: 'run' }}
      search={{ task: task ?? undefined }}
    >
      {task ? `task ${task} of a run` : 'a run'}
    </TextLink>
  );
}
