import { graphql, type ResultOf } from '../../api';
import { TeamLook } from '../team-look';

export const ListedTeams = graphql(
  `
    query ListedTeams {
      categories {
        id
        name
        teamCount
      }
      teams(first: 1000) {
        nodes {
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
          members {
            role
            model
            agent {
              id
              name
              face
              accent
              position
            }
          }
        }
      }
    }
  `,
  [TeamLook],
);

export type Listed = ResultOf<typeof ListedTeams>['teams']['nodes'][number];
export type Category = ResultOf<typeof ListedTeams>['categories'][number];

export const CreateCategory = graphql(`
  mutation CreateCategory($name: String!, $idempotencyKey: String!) {
    createCategory(name: $name, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);

export const RenameCategory = graphql(`
  mutation RenameCategory($category: ID!, $name: String!, $idempotencyKey: String!) {
    renameCategory(category: $category, name: $name, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);

export const MoveCategory = graphql(`
  mutation MoveCategory($category: ID!, $index: Int!, $idempotencyKey: String!) {
    moveCategory(category: $category, index: $index, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);

export const DeleteCategory = graphql(`
  mutation DeleteCategory($category: ID!, $idempotencyKey: String!) {
    deleteCategory(category: $category, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);
