import { graphql, type ResultOf } from '../api';

export const ForkMission = graphql(`
  mutation ForkMission(
    $idempotencyKey: String!
    $mission: ID!
    $position: Int!
    $model: String
    $instruction: String
    $budgetUsd: Float
    $resume: Boolean
  ) {
    forkMission(
      idempotencyKey: $idempotencyKey
      mission: $mission
      position: $position
      model: $model
      instruction: $instruction
      budgetUsd: $budgetUsd
      resume: $resume
    ) {
      id
      refusal {
        message
      }
    }
  }
`);

export const ComparedMission = graphql(`
  query ComparedMission($id: ID!) {
    mission(id: $id) {
      id
      goal
      status
      origin {
        mission
        position
      }
      team {
        members {
          model
        }
      }
      usage {
        modelCalls
        inputTokens
        outputTokens
        usd
      }
      result {
        text
        verification
      }
      tasks(first: 200) {
        nodes {
          id
          state
          attempts
        }
        pageInfo {
          hasNextPage
        }
      }
    }
  }
`);

export type Compared = NonNullable<ResultOf<typeof ComparedMission>['mission']>;

export const RecentMissions = graphql(`
  query RecentMissions {
    missions(first: 100) {
      nodes {
        id
        goal
      }
    }
  }
`);
