import { graphql, type FragmentOf, type ResultOf } from '../api';

export const KnowledgeFiles = graphql(`
  query KnowledgeFiles($team: ID, $mission: ID) {
    knowledge(team: $team, mission: $mission, first: 500) {
      nodes {
        id
        name
        bytes
        status
        progress
        passages
        problem
        warnings
        addedAt
      }
    }
  }
`);

export type KnowledgeFile = ResultOf<typeof KnowledgeFiles>['knowledge']['nodes'][number];

export const FoundPassages = graphql(`
  fragment FoundPassages on Passages {
    notes
    passages {
      file
      name
      number
      of
      where
      text
    }
  }
`);

export type Passage = FragmentOf<typeof FoundPassages>['passages'][number];

export const SearchKnowledge = graphql(
  `
    query SearchKnowledge($team: ID, $mission: ID, $query: String!) {
      searchKnowledge(team: $team, mission: $mission, query: $query) {
        ...FoundPassages
      }
    }
  `,
  [FoundPassages],
);

export const ReadKnowledge = graphql(
  `
    query ReadKnowledge($team: ID, $mission: ID, $file: ID!, $from: Int!, $limit: Int!) {
      readKnowledge(team: $team, mission: $mission, file: $file, from: $from, limit: $limit) {
        ...FoundPassages
      }
    }
  `,
  [FoundPassages],
);

export const RemoveKnowledge = graphql(`
  mutation RemoveKnowledge($idempotencyKey: String!, $team: ID, $mission: ID, $file: ID!) {
    removeKnowledge(idempotencyKey: $idempotencyKey, team: $team, mission: $mission, file: $file) {
      refusal {
        message
      }
    }
  }
`);
