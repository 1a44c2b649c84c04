import { graphql, type FragmentOf } from '../api';
import { TeamLook } from '../teams/team-look';

const DeskEntry = graphql(`
  fragment DeskEntry on ConversationEntry {
    number
    revision
    kind
    at
    text
    name
    replyTo
    mission
    settled
    from {
      kind
      id
      channel
    }
    files {
      name
      problem
    }
    choices {
      id
      label
    }
    output {
      snapshot
      paths
      more
    }
  }
`);
export type Entry = FragmentOf<typeof DeskEntry>;

const DeskSummary = graphql(`
  fragment DeskSummary on Conversation {
    id
    team
    title
    updatedAt
    openChoices
    tokens
    usd
    place {
      channel
    }
  }
`);
export type Summary = FragmentOf<typeof DeskSummary>;

const DeskTeam = graphql(
  `
    fragment DeskTeam on Team {
      ...TeamLook
      modelProblem
      members {
        isLead
        agent {
          id
          name
          face
          accent
        }
      }
    }
  `,
  [TeamLook],
);
export type Team = FragmentOf<typeof DeskTeam>;

export const DeskTeams = graphql(
  `
    query DeskTeams {
      me {
        id
        role
      }
      teams(first: 1000) {
        nodes {
          ...DeskTeam
        }
      }
    }
  `,
  [DeskTeam],
);

export const DeskConversations = graphql(
  `
    query DeskConversations($team: ID, $first: Int, $after: ID) {
      conversations(team: $team, first: $first, after: $after) {
        ...DeskSummary
      }
    }
  `,
  [DeskSummary],
);

export const DeskConversation = graphql(
  `
    query DeskConversation($id: ID!) {
      conversation(conversation: $id) {
        ...DeskSummary
      }
    }
  `,
  [DeskSummary],
);

export const DeskEntries = graphql(
  `
    query DeskEntries($id: ID!, $before: Int) {
      conversation(conversation: $id) {
        version
        busy
        entries(before: $before) {
          ...DeskEntry
        }
      }
    }
  `,
  [DeskEntry],
);

export const FollowDesk = graphql(
  `
    subscription FollowDesk($id: ID!, $after: Int) {
      conversationUpdates(conversation: $id, after: $after) {
        version
        busy
        entries {
          ...DeskEntry
        }
      }
    }
  `,
  [DeskEntry],
);

export const OpenConversation = graphql(`
  mutation OpenConversation($idempotencyKey: String!, $team: String) {
    receipt: openConversation(idempotencyKey: $idempotencyKey, team: $team) {
      id
      refusal {
        message
      }
    }
  }
`);

export const SayAtDesk = graphql(`
  mutation SayAtDesk(
    $idempotencyKey: String!
    $conversation: ID!
    $text: String
    $files: [AttachmentInput!]
    $replyTo: Int
    $choice: ID
  ) {
    receipt: say(
      idempotencyKey: $idempotencyKey
      conversation: $conversation
      text: $text
      files: $files
      replyTo: $replyTo
      choice: $choice
    ) {
      refusal {
        message
      }
    }
  }
`);
