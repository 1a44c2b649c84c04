import { graphql, type FragmentOf } from '../api';
import { ProtocolProgress } from '../protocols/documents';

/** All that the cards need of a mission. */
export const WaitingMission = graphql(
  `
    fragment WaitingMission on Mission {
      id
      status
      reason
      waitingFor
      parked
      budget {
        usd
        tokens
        spentUsd
        spentTokens
      }
      team {
        members {
          id
          name
          face
          accent
        }
      }
      requests {
        id
        kind
        text
        suggestions
        task
        openedAt
        action {
          tool
          arguments
          risk
          thread
          review
        }
        plan {
          cases
          protocol {
            ...ProtocolProgress
          }
          criteria
          estimate {
            tokens
            usd
          }
          options {
            title
            summary
          }
          specialists {
            id
            name
            face
            accent
            position
            role
            model
            instructions
          }
          tasks {
            id
            title
            stage
            brief
            criteria
            checks
            scope
            alternative
            dependsOn
            worker
            verifiers
          }
        }
      }
    }
  `,
  [ProtocolProgress],
);

export type Waiting = FragmentOf<typeof WaitingMission>;
export type OpenRequest = Waiting['requests'][number];
export interface CardProps {
  mission: Waiting;
  request: OpenRequest;
}

export const Approve = graphql(`
  mutation Approve($idempotencyKey: String!, $mission: ID!, $request: ID!) {
    approve(idempotencyKey: $idempotencyKey, mission: $mission, request: $request) {
      refusal {
        message
      }
    }
  }
`);

export const Reject = graphql(`
  mutation Reject($idempotencyKey: String!, $mission: ID!, $request: ID!, $comment: String) {
    reject(idempotencyKey: $idempotencyKey, mission: $mission, request: $request, comment: $comment) {
      refusal {
        message
      }
    }
  }
`);

export const Answer = graphql(`
  mutation Answer($idempotencyKey: String!, $mission: ID!, $request: ID!, $text: String!) {
    answer(idempotencyKey: $idempotencyKey, mission: $mission, request: $request, text: $text) {
      refusal {
        message
      }
    }
  }
`);

export const RaiseBudget = graphql(`
  mutation RaiseBudget($idempotencyKey: String!, $mission: ID!, $settings: SettingsInput!) {
    changeSettings(idempotencyKey: $idempotencyKey, mission: $mission, settings: $settings) {
      refusal {
        message
      }
    }
  }
`);

export const Resume = graphql(`
  mutation Resume($idempotencyKey: String!, $mission: ID!) {
    resume(idempotencyKey: $idempotencyKey, mission: $mission) {
      refusal {
        message
      }
    }
  }
`);

export const Stop = graphql(`
  mutation Stop($idempotencyKey: String!, $mission: ID!) {
    stop(idempotencyKey: $idempotencyKey, mission: $mission) {
      refusal {
        message
      }
    }
  }
`);
