import { graphql, type ResultOf } from '../../api';

export const Notes = graphql(`
  query Notes($id: ID!) {
    mission(id: $id) {
      whiteboard(first: 200) {
        nodes {
          name
          summary
          updatedAt
          updatedBy {
            id
            kind
          }
        }
      }
    }
  }
`);

export const OneNote = graphql(`
  query OneNote($id: ID!, $name: ID!) {
    mission(id: $id) {
      note(name: $name) {
        name
        summary
        text
        version
      }
    }
  }
`);

export type Note = NonNullable<NonNullable<ResultOf<typeof OneNote>['mission']>['note']>;

export const Recalls = graphql(`
  query Recalls($id: ID!) {
    mission(id: $id) {
      threads(first: 1000) {
        nodes {
          id
          agent
          role
          task
          lessons
        }
      }
    }
  }
`);

export const WriteNote = graphql(`
  mutation WriteNote(
    $idempotencyKey: String!
    $mission: ID!
    $name: ID!
    $summary: String
    $text: String!
    $basedOn: Int
    $append: Boolean
  ) {
    writeNote(
      idempotencyKey: $idempotencyKey
      mission: $mission
      name: $name
      summary: $summary
      text: $text
      basedOn: $basedOn
      append: $append
    ) {
      refusal {
        message
      }
    }
  }
`);

export const EraseNote = graphql(`
  mutation EraseNote($idempotencyKey: String!, $mission: ID!, $name: ID!, $basedOn: Int!) {
    eraseNote(idempotencyKey: $idempotencyKey, mission: $mission, name: $name, basedOn: $basedOn) {
      refusal {
        message
      }
    }
  }
`);
