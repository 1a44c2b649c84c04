import { graphql, type ResultOf } from '../api';

export const Me = graphql(`
  query Me {
    me {
      id
      role
      teams
    }
  }
`);

export const ApiKeys = graphql(`
  query ApiKeys {
    apiKeys {
      name
      role
      teams
      agent
      status
      createdAt
      createdBy
      expiresAt
      revokedAt
      revokedBy
    }
    teams(first: 1000) {
      nodes {
        id
        name
      }
    }
  }
`);

export type ApiKey = ResultOf<typeof ApiKeys>['apiKeys'][number];
export type TeamName = ResultOf<typeof ApiKeys>['teams']['nodes'][number];

export const CreateApiKey = graphql(`
  mutation CreateApiKey($input: ApiKeyInput!, $idempotencyKey: String!) {
    createApiKey(input: $input, idempotencyKey: $idempotencyKey) {
      id
      secret
      refusal {
        message
      }
    }
  }
`);

export const RevokeApiKey = graphql(`
  mutation RevokeApiKey($name: ID!, $idempotencyKey: String!) {
    revokeApiKey(name: $name, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);
