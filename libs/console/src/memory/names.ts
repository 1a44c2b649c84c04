import { graphql, useLive } from '../api';

const KnownNames = graphql(`
  query KnownNames {
    teams(first: 1000) {
      nodes {
        id
        name
      }
    }
    agents(first: 1000) {
      nodes {
        id
        name
      }
    }
  }
`);

/** The stored teams and agents. Any other goes by its id. */
export function useNames() {
  const { data } = useLive(KnownNames, {});
  const all = { team: data?.teams.nodes ?? [], agent: data?.agents.nodes ?? [] };
  return {
    of: (kind: 'team' | 'agent', id: string): string =>
      all[kind].find((entry) => entry.id === id)?.name ?? id.replace(/^file:/, ''),
    choices: (kind: 'team' | 'agent') => all[kind].map(({ id, name }) => ({ value: id, label: name })),
  };
}

export type Names = ReturnType<typeof useNames>;
