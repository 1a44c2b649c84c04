import { AgentBrief } from '../agents/documents';
import { graphql, type FragmentOf } from '../api';
import { TeamLook } from './team-look';

export const AllLimits = graphql(`
  fragment AllLimits on Limits {
    membersAtOnce
    stepTimeoutSeconds
    commandTimeoutSeconds
    retries
    maxRounds
    maxCases
    roundTimeoutSeconds
    idleCheckpoints
  }
`);

export const TeamInFull = graphql(
  `
    fragment TeamInFull on Team {
      ...TeamLook
      purpose
      lead
      live
      modelProblem
      updatedAt
      category {
        id
        name
      }
      coordination {
        runtime
        guidance
        safety
        context
        planApproval
        teamCommunication
        membersStartConversations
        sharedInbox
      }
      limits {
        ...AllLimits
      }
      missionDefaults {
        criteria
        qualitySignals
        budgetUsd
        budgetTokens
        runSeconds
        reportEverySeconds
        untilStopped
        renewBudgetDaily
      }
      members {
        agent {
          ...AgentBrief
        }
        role
        reportsTo
        trusts
        icon
        model
        modelProblem
        reasoning
        place {
          x
          y
        }
        modes {
          rag
          work
          deep
        }
        overrides {
          model
          reasoning
          modes {
            rag
            work
            deep
          }
        }
      }
    }
  `,
  [TeamLook, AllLimits, AgentBrief],
);

export type Team = FragmentOf<typeof TeamInFull>;

export const StoredTeam = graphql(
  `
    query StoredTeam($id: ID!) {
      team(id: $id) {
        ...TeamInFull
      }
    }
  `,
  [TeamInFull],
);

export const Categories = graphql(`
  query Categories {
    categories {
      id
      name
      teamCount
    }
  }
`);

export const CreateTeam = graphql(`
  mutation CreateTeam($input: TeamInput!, $idempotencyKey: String!) {
    createTeam(input: $input, idempotencyKey: $idempotencyKey) {
      id
      refusal {
        message
      }
    }
  }
`);

export const UpdateTeam = graphql(
  `
    mutation UpdateTeam($team: ID!, $changes: TeamChanges!, $idempotencyKey: String!) {
      updateTeam(team: $team, changes: $changes, idempotencyKey: $idempotencyKey) {
        team {
          ...TeamInFull
        }
        refusal {
          message
        }
      }
    }
  `,
  [TeamInFull],
);

export const DeleteTeam = graphql(`
  mutation DeleteTeam($team: ID!, $idempotencyKey: String!) {
    deleteTeam(team: $team, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);
