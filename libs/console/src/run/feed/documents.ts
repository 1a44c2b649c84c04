import { graphql, type FragmentOf } from '../../api';

const FeedEntry = graphql(`
  fragment FeedEntry on Entry {
    id
    cursor
    commit
    kind
    at
    title
    ok
    thread
    agent
    role
    task
    tool
    call
    textLength
    text(maxLength: 4000)
    from {
      kind
      id
      channel
    }
  }
`);

export type Entry = FragmentOf<typeof FeedEntry>;

export const FeedPage = graphql(
  `
    query FeedPage($mission: ID!, $agent: ID, $kinds: [EntryKind!], $first: Int!, $after: String) {
      mission(id: $mission) {
        feed(agent: $agent, kinds: $kinds, first: $first, after: $after, newestFirst: true) {
          nodes {
            ...FeedEntry
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [FeedEntry],
);

export const FollowFeed = graphql(
  `
    subscription FollowFeed($mission: ID!, $agent: ID, $kinds: [EntryKind!], $after: String) {
      missionFeed(mission: $mission, agent: $agent, kinds: $kinds, after: $after) {
        ...FeedEntry
      }
    }
  `,
  [FeedEntry],
);

export const WholeEntry = graphql(`
  query WholeEntry($mission: ID!, $id: ID!) {
    mission(id: $mission) {
      entry(id: $id) {
        text
      }
    }
  }
`);

export const Deltas = graphql(`
  subscription Deltas($mission: ID!) {
    missionDeltas(mission: $mission) {
      thread
      kind
      text
    }
  }
`);
