import { graphql, type ResultOf } from '../../api';

export const RegisteredRepositories = graphql(`
  query RegisteredRepositories {
    repositories {
      id
      name
      path
      setup
      checks
      protect
    }
  }
`);

export type Repository = ResultOf<typeof RegisteredRepositories>['repositories'][number];

export const CreateRepository = graphql(`
  mutation CreateRepository($input: RepositoryInput!, $idempotencyKey: String!) {
    createRepository(input: $input, idempotencyKey: $idempotencyKey) {
      id
      refusal {
        message
      }
    }
  }
`);

export const UpdateRepository = graphql(`
  mutation UpdateRepository($repository: ID!, $changes: RepositoryInput!, $idempotencyKey: String!) {
    updateRepository(repository: $repository, changes: $changes, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);

export const DeleteRepository = graphql(`
  mutation DeleteRepository($repository: ID!, $idempotencyKey: String!) {
    deleteRepository(repository: $repository, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);
