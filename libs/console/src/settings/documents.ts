import { graphql, type ResultOf } from '../api';

export const ModelSetup = graphql(`
  query ModelSetup {
    system {
      modelProblem
    }
    modelSettings {
      defaultModel
      storeProblem
      providers {
        name
        title
        source
        baseUrl
        hasKey
        needsKey
        problem
        suggestedModels
      }
    }
  }
`);

export type ModelSettings = ResultOf<typeof ModelSetup>['modelSettings'];
export type Provider = ModelSettings['providers'][number];

export const TestModel = graphql(`
  mutation TestModel($model: String!, $connection: ConnectionInput) {
    testModel(model: $model, connection: $connection) {
      milliseconds
      refusal {
        message
      }
      failure {
        message
      }
    }
  }
`);

export const SaveProvider = graphql(`
  mutation SaveProvider($provider: String!, $connection: ConnectionInput!) {
    saveProvider(provider: $provider, connection: $connection) {
      refusal {
        message
      }
    }
  }
`);

export const RemoveProvider = graphql(`
  mutation RemoveProvider($provider: String!) {
    removeProvider(provider: $provider) {
      refusal {
        message
      }
    }
  }
`);

export const SetDefaultModel = graphql(`
  mutation SetDefaultModel($model: String!) {
    setDefaultModel(model: $model) {
      refusal {
        message
      }
    }
  }
`);

export const StartDemo = graphql(`
  mutation StartDemo($idempotencyKey: String!) {
    startDemo(idempotencyKey: $idempotencyKey) {
      id
      refusal {
        message
      }
    }
  }
`);
