import { graphql, type FragmentOf, type ResultOf } from '../api';

export const Protocols = graphql(`
  query Protocols {
    protocols {
      name
      suits
      prompt
      builtIn
      yaml
      stages {
        id
        title
        tasks
        brief
        criteria
        isolated
        readOnly
        independent
        ifFindings
      }
    }
  }
`);

export type Protocol = ResultOf<typeof Protocols>['protocols'][number];

export const ProtocolProgress = graphql(`
  fragment ProtocolProgress on ProtocolRun {
    name
    why
    verification
    stop
    stages {
      id
      title
      state
      rounds
      tasks
      done
      note
    }
  }
`);

export type ProtocolRun = FragmentOf<typeof ProtocolProgress>;

export const SaveProtocol = graphql(`
  mutation SaveProtocol($idempotencyKey: String!, $yaml: String!) {
    saveProtocol(idempotencyKey: $idempotencyKey, yaml: $yaml) {
      id
      refusal {
        message
      }
    }
  }
`);

export const DeleteProtocol = graphql(`
  mutation DeleteProtocol($idempotencyKey: String!, $name: ID!) {
    deleteProtocol(idempotencyKey: $idempotencyKey, name: $name) {
      refusal {
        message
      }
    }
  }
`);
