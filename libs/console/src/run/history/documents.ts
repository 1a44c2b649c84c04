import { graphql, type FragmentOf, type ResultOf } from '../../api';

const EventFields = graphql(`
  fragment EventFields on Event {
    cursor
    position
    type
    at
    data
    task
    aggregate {
      kind
      id
    }
    actor {
      kind
      id
    }
    cause {
      position
      types
    }
  }
`);
export type LoggedEvent = FragmentOf<typeof EventFields>;

export const LastPosition = graphql(`
  query LastPosition($id: ID!) {
    mission(id: $id) {
      id
      position
    }
  }
`);

export const Moment = graphql(
  `
    query Moment($id: ID!, $position: Int!) {
      mission(id: $id) {
        id
        stateAt(position: $position) {
          position
          at
          status
          reason
          spentUsd
          spentTokens
          files
          tasks {
            id
            title
            state
            attempts
          }
          threads {
            id
            agent
            role
            task
            status
            activity
            detail
            steps
            unread
            latest
          }
          notes {
            name
            summary
            text
          }
        }
        causes(position: $position) {
          ...EventFields
        }
      }
    }
  `,
  [EventFields],
);
export type Past = NonNullable<ResultOf<typeof Moment>['mission']>['stateAt'];

export const Events = graphql(
  `
    query Events(
      $id: ID!
      $first: Int
      $after: String
      $types: [String!]
      $aggregate: String
      $task: ID
      $containing: String
      $from: Int
      $to: Int
    ) {
      mission(id: $id) {
        id
        events(
          first: $first
          after: $after
          types: $types
          aggregate: $aggregate
          task: $task
          containing: $containing
          from: $from
          to: $to
        ) {
          nodes {
            ...EventFields
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [EventFields],
);
