import { graphql, type ResultOf } from '../../api';
import { PieceOfWork } from '../work-link';

export const ListedSkills = graphql(`
  query ListedSkills {
    skills(first: 1000) {
      nodes {
        name
        agents
        current {
          number
          at
          content {
            description
          }
        }
      }
    }
  }
`);

export const SkillInFull = graphql(`
  query SkillInFull($name: ID!) {
    skill(id: $name) {
      name
      current {
        number
        content {
          description
        }
      }
      versions {
        number
        at
        proposal
        by {
          id
          kind
        }
      }
    }
  }
`);

export const SkillContents = graphql(`
  query SkillContents($name: ID!) {
    skill(id: $name) {
      versions {
        number
        content {
          text
          files {
            path
            bytes
          }
        }
      }
    }
  }
`);

export type Skill = NonNullable<ResultOf<typeof SkillInFull>['skill']>;

export const SkillInUse = graphql(`
  query SkillInUse($name: ID!) {
    skill(id: $name) {
      current {
        number
        content {
          text
        }
      }
    }
  }
`);

export const SkillHolders = graphql(`
  query SkillHolders {
    agents(first: 1000) {
      nodes {
        id
        name
        face
        accent
        skills
      }
    }
  }
`);

export const ListedProposals = graphql(
  `
    query ListedProposals($status: [ProposalStatus!], $after: String) {
      skillProposals(status: $status, after: $after, first: 20) {
        nodes {
          id
          name
          status
          reason
          at
          basedOn
          work {
            ...PieceOfWork
          }
          reviews {
            agent
            accept
            note
          }
          content {
            text
            files {
              path
              bytes
            }
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  `,
  [PieceOfWork],
);

export type Proposal = ResultOf<typeof ListedProposals>['skillProposals']['nodes'][number];

export const SaveSkill = graphql(`
  mutation SaveSkill($idempotencyKey: String!, $text: String!) {
    saveSkill(idempotencyKey: $idempotencyKey, text: $text) {
      id
      refusal {
        message
      }
    }
  }
`);

export const RestoreSkill = graphql(`
  mutation RestoreSkill($idempotencyKey: String!, $name: ID!, $version: Int!) {
    restoreSkill(idempotencyKey: $idempotencyKey, name: $name, version: $version) {
      refusal {
        message
      }
    }
  }
`);

export const DeleteSkill = graphql(`
  mutation DeleteSkill($idempotencyKey: String!, $name: ID!) {
    deleteSkill(idempotencyKey: $idempotencyKey, name: $name) {
      refusal {
        message
      }
    }
  }
`);

export const DecideProposal = graphql(`
  mutation DecideProposal($idempotencyKey: String!, $proposal: ID!, $accept: Boolean!) {
    decideSkillProposal(idempotencyKey: $idempotencyKey, proposal: $proposal, accept: $accept) {
      refusal {
        message
      }
    }
  }
`);
