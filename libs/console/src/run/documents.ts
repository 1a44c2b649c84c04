import { graphql, type ResultOf } from '../api';
import { ProtocolProgress } from '../protocols/documents';
import { WaitingMission } from '../requests';
import { AllLimits } from '../teams';

const RunMember = graphql(`
  fragment RunMember on Member {
    id
    name
    face
    accent
    position
    role
    model
    reasoning
    modes {
      rag
      work
      deep
    }
  }
`);

const RunTasks = graphql(`
  fragment RunTasks on TaskPage {
    nodes {
      id
      title
      state
      stage
      round
      attempts
      dependsOn
      worker
      verifiers
      overridden
      alternative
      chosen
      obstacle {
        reason
      }
      history {
        number
        agent
        startedAt
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
`);

export const LaterTasks = graphql(
  `
    query LaterTasks($id: ID!, $after: String) {
      mission(id: $id) {
        tasks(first: 1000, after: $after) {
          ...RunTasks
        }
      }
    }
  `,
  [RunTasks],
);

export const Run = graphql(
  `
    query Run($id: ID!) {
      waiting: mission(id: $id) {
        ...WaitingMission
      }
      mission(id: $id) {
        id
        goal
        status
        reason
        startedAt
        endedAt
        deadline
        untilStopped
        cycle
        reportEverySeconds
        qualitySignals
        checks
        protect
        setup
        allowedHosts
        unpricedModels
        criteria {
          text
          source
          met
        }
        budget {
          usd
          tokens
          spentUsd
          spentTokens
          renewsDaily
        }
        result {
          text
          verification
          review
          snapshot
          publishedAt
        }
        team {
          id
          name
          lead
          runtime
          safety
          limits {
            ...AllLimits
          }
          members {
            ...RunMember
          }
          former {
            ...RunMember
          }
        }
        population {
          size
        }
        environment {
          revision
        }
        emptyPools {
          pool
          tasks
        }
        liveThreads {
          id
          persona
          agent
          role
          task
          activity
          detail
          steps
        }
        protocol {
          ...ProtocolProgress
        }
        tasks(first: 1000) {
          ...RunTasks
        }
      }
    }
  `,
  [WaitingMission, AllLimits, RunMember, RunTasks, ProtocolProgress],
);

export type Mission = NonNullable<ResultOf<typeof Run>['mission']>;
/** `page` is the cursor of the page that holds it, where that is not the first. */
export type Task = Mission['tasks']['nodes'][number] & { page?: string | null };

export const TeamRuns = graphql(`
  query TeamRuns($team: ID!) {
    missions(team: $team, first: 30) {
      nodes {
        id
        goal
        status
        startedAt
      }
    }
  }
`);

export const Pause = graphql(`
  mutation Pause($idempotencyKey: String!, $mission: ID!) {
    pause(idempotencyKey: $idempotencyKey, mission: $mission) {
      refusal {
        message
      }
    }
  }
`);

export const ChangeLead = graphql(`
  mutation ChangeLead($idempotencyKey: String!, $mission: ID!, $agent: ID!) {
    changeLead(idempotencyKey: $idempotencyKey, mission: $mission, agent: $agent) {
      refusal {
        message
      }
    }
  }
`);

export const JoinMission = graphql(`
  mutation JoinMission($idempotencyKey: String!, $mission: ID!, $agent: ID!, $role: Role, $replaces: ID) {
    joinMission(
      idempotencyKey: $idempotencyKey
      mission: $mission
      agent: $agent
      role: $role
      replaces: $replaces
    ) {
      refusal {
        message
      }
    }
  }
`);

export const ChangeSettings = graphql(`
  mutation ChangeSettings($idempotencyKey: String!, $mission: ID!, $settings: SettingsInput!) {
    changeSettings(idempotencyKey: $idempotencyKey, mission: $mission, settings: $settings) {
      refusal {
        message
      }
    }
  }
`);

export const Abort = graphql(`
  mutation Abort($idempotencyKey: String!, $mission: ID!, $target: String!) {
    abort(idempotencyKey: $idempotencyKey, mission: $mission, target: $target) {
      refusal {
        message
      }
    }
  }
`);

export const Kill = graphql(`
  mutation Kill($idempotencyKey: String!, $mission: ID!, $target: String!) {
    kill(idempotencyKey: $idempotencyKey, mission: $mission, target: $target) {
      refusal {
        message
      }
    }
  }
`);

export const Override = graphql(`
  mutation Override(
    $idempotencyKey: String!
    $mission: ID!
    $task: ID
    $verdict: OverrideVerdict!
    $note: String!
  ) {
    override(
      idempotencyKey: $idempotencyKey
      mission: $mission
      task: $task
      verdict: $verdict
      note: $note
    ) {
      refusal {
        message
      }
    }
  }
`);

export const WriteTo = graphql(`
  mutation WriteTo($idempotencyKey: String!, $mission: ID!, $to: String!, $text: String!) {
    prompt(idempotencyKey: $idempotencyKey, mission: $mission, to: $to, text: $text) {
      refusal {
        message
      }
    }
  }
`);

export const AddMember = graphql(`
  mutation AddMember($idempotencyKey: String!, $team: ID!, $member: MemberInput!) {
    addMember(idempotencyKey: $idempotencyKey, team: $team, member: $member) {
      refusal {
        message
      }
    }
  }
`);

export const UpdateMember = graphql(`
  mutation UpdateMember($idempotencyKey: String!, $team: ID!, $agent: ID!, $changes: MemberChanges!) {
    updateMember(idempotencyKey: $idempotencyKey, team: $team, agent: $agent, changes: $changes) {
      refusal {
        message
      }
    }
  }
`);

export const SwapMember = graphql(`
  mutation SwapMember($idempotencyKey: String!, $team: ID!, $agent: ID!, $replacement: ID!) {
    swapMember(idempotencyKey: $idempotencyKey, team: $team, agent: $agent, replacement: $replacement) {
      refusal {
        message
      }
    }
  }
`);
