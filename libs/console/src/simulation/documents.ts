import { graphql, type FragmentOf, type ResultOf } from '../api';

const PersonaInFull = graphql(`
  fragment PersonaInFull on Persona {
    id
    segment
    traits {
      name
      value
    }
  }
`);

const Sampled = graphql(
  `
    fragment Sampled on SimulatedPopulation {
      description
      size
      seed
      definition
      segments {
        name
        description
        count
      }
      personas {
        ...PersonaInFull
      }
    }
  `,
  [PersonaInFull],
);

export type Persona = FragmentOf<typeof PersonaInFull>;
export type Population = FragmentOf<typeof Sampled>;

export const SamplePopulation = graphql(
  `
    query SamplePopulation($population: JSON!) {
      samplePopulation(population: $population) {
        ...Sampled
      }
    }
  `,
  [Sampled],
);

export const RunPopulation = graphql(
  `
    query RunPopulation($id: ID!) {
      mission(id: $id) {
        population {
          ...Sampled
        }
      }
    }
  `,
  [Sampled],
);

export const Polls = graphql(
  `
    query Polls($id: ID!, $after: String) {
      mission(id: $id) {
        simulatedPolls(first: 5, after: $after) {
          nodes {
            id
            kind
            label
            task
            askedAt
            asked
            answered
            open
            personas {
              ...PersonaInFull
            }
            questions {
              text
              unanswered
              counts {
                option
                count
                segments {
                  segment
                  count
                }
              }
              answers {
                persona
                text
                option
              }
            }
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [PersonaInFull],
);

export type Poll = NonNullable<ResultOf<typeof Polls>['mission']>['simulatedPolls']['nodes'][number];

export const SetPopulation = graphql(`
  mutation SetPopulation($idempotencyKey: String!, $mission: ID!, $population: JSON!) {
    setPopulation(idempotencyKey: $idempotencyKey, mission: $mission, population: $population) {
      refusal {
        message
      }
    }
  }
`);

export const RunWorld = graphql(`
  query RunWorld($id: ID!) {
    mission(id: $id) {
      environment {
        description
        state
        schema
        revision
        scheduled {
          id
          name
          data
          changes
          at
        }
      }
    }
  }
`);

export type World = NonNullable<NonNullable<ResultOf<typeof RunWorld>['mission']>['environment']>;

export const WorldChanges = graphql(`
  query WorldChanges($id: ID!, $after: String) {
    mission(id: $id) {
      environmentChanges(first: 20, after: $after) {
        nodes {
          kind
          at
          title
          data
          changes
          problem
          revision
          by {
            kind
            id
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

export const EditWorld = graphql(`
  mutation EditWorld(
    $idempotencyKey: String!
    $mission: ID!
    $description: String
    $state: JSON
    $schema: JSON
    $basedOn: Int!
  ) {
    editEnvironment(
      idempotencyKey: $idempotencyKey
      mission: $mission
      description: $description
      state: $state
      schema: $schema
      basedOn: $basedOn
    ) {
      refusal {
        message
      }
    }
  }
`);

export const InjectEvent = graphql(`
  mutation InjectEvent(
    $idempotencyKey: String!
    $mission: ID!
    $name: String!
    $data: String
    $changes: JSON
    $at: String
    $afterSeconds: Float
  ) {
    injectEvent(
      idempotencyKey: $idempotencyKey
      mission: $mission
      name: $name
      data: $data
      changes: $changes
      at: $at
      afterSeconds: $afterSeconds
    ) {
      refusal {
        message
      }
    }
  }
`);

export const CancelEvent = graphql(`
  mutation CancelEvent($idempotencyKey: String!, $mission: ID!, $event: ID!) {
    cancelEvent(idempotencyKey: $idempotencyKey, mission: $mission, event: $event) {
      refusal {
        message
      }
    }
  }
`);
