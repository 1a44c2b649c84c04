import { graphql, type FragmentOf } from '../../api';
import { PieceOfWork } from '../work-link';

export const LessonInFull = graphql(
  `
    fragment LessonInFull on Lesson {
      id
      text
      status
      revision
      recalls
      scope {
        kind
        id
      }
      sources {
        kind
        at
        outcome
        by {
          id
        }
        work {
          ...PieceOfWork
        }
      }
    }
  `,
  [PieceOfWork],
);

export type Lesson = FragmentOf<typeof LessonInFull>;

export const ListedLessons = graphql(
  `
    query ListedLessons(
      $scope: LessonScopeKind
      $owner: ID
      $status: [LessonStatus!]
      $mission: ID
      $after: String
    ) {
      lessons(scope: $scope, owner: $owner, status: $status, mission: $mission, after: $after, first: 30) {
        nodes {
          ...LessonInFull
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  `,
  [LessonInFull],
);

export const OneLesson = graphql(
  `
    query OneLesson($id: ID!) {
      lesson(id: $id) {
        ...LessonInFull
      }
    }
  `,
  [LessonInFull],
);

export const AddLesson = graphql(`
  mutation AddLesson($idempotencyKey: String!, $scope: LessonScopeKind!, $owner: ID, $text: String!) {
    addLesson(idempotencyKey: $idempotencyKey, scope: $scope, owner: $owner, text: $text) {
      refusal {
        message
      }
    }
  }
`);

export const EditLesson = graphql(`
  mutation EditLesson($idempotencyKey: String!, $lesson: ID!, $text: String!) {
    editLesson(idempotencyKey: $idempotencyKey, lesson: $lesson, text: $text) {
      refusal {
        message
      }
    }
  }
`);

export const ConfirmLesson = graphql(`
  mutation ConfirmLesson($idempotencyKey: String!, $lesson: ID!) {
    confirmLesson(idempotencyKey: $idempotencyKey, lesson: $lesson) {
      refusal {
        message
      }
    }
  }
`);

export const WithdrawLesson = graphql(`
  mutation WithdrawLesson($idempotencyKey: String!, $lesson: ID!) {
    withdrawLesson(idempotencyKey: $idempotencyKey, lesson: $lesson) {
      refusal {
        message
      }
    }
  }
`);
