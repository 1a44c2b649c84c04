import { Navigate } from '@tanstack/react-router';
import { fresh, graphql, useLive } from '../api';
import { Loaded, Page } from '../ui';

const AnyMission = graphql(`
  query AnyMission {
    missions(first: 1) {
      nodes {
        id
      }
    }
  }
`);

export function StartPage() {
  return (
    <Page>
      <Loaded live={fresh(useLive(AnyMission, {}))}>
        {({ missions }) => <Navigate to={missions.nodes.length > 0 ? '/teams' : '/welcome'} replace />}
      </Loaded>
    </Page>
  );
}
