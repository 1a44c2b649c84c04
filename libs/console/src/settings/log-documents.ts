import { graphql, type ResultOf } from '../api';

export const LogStanding = graphql(`
  query LogStanding {
    retentionDays
    replays {
      id
      kind
      state
      phase
      startedAt
      commits
      totalCommits
      events
      documents
      differenceCount
      problem
      differences {
        collection
        id
        kind
        fields
      }
    }
    parkedCommits {
      sequence
      ownerKind
      owner
      reason
      readers
      parkedAt
    }
  }
`);
export type Replay = ResultOf<typeof LogStanding>['replays'][number];
export type Parked = ResultOf<typeof LogStanding>['parkedCommits'][number];

export const Rebuild = graphql(`
  mutation Rebuild($idempotencyKey: String!) {
    rebuildReadModels(idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);

export const Check = graphql(`
  mutation Check($idempotencyKey: String!) {
    checkReadModels(idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);

export const RetryParked = graphql(`
  mutation RetryParked {
    retryParkedCommits {
      sequence
    }
  }
`);
