import { graphql } from '../api';

export const AgentBrief = graphql(`
  fragment AgentBrief on Agent {
    id
    name
    face
    accent
    position
    model
    modelProblem
    modes {
      rag
      work
      deep
    }
  }
`);

export const ListedAgents = graphql(
  `
    query ListedAgents {
      agents(first: 1000) {
        nodes {
          ...AgentBrief
          teams {
            id
            name
          }
        }
      }
    }
  `,
  [AgentBrief],
);

export const AgentInFull = graphql(
  `
    fragment AgentInFull on Agent {
      ...AgentBrief
      instructions
      reasoning
      tools
      toolkits
      mcpServers
      skills
      speciality
      checks
      finalChecks
      permissions {
        effect
        tool
        pattern
      }
      pool
      teams {
        id
        name
      }
      updatedAt
    }
  `,
  [AgentBrief],
);

export const EditedAgent = graphql(
  `
    query EditedAgent($id: ID!) {
      agent(id: $id) {
        ...AgentInFull
      }
    }
  `,
  [AgentInFull],
);

export const ToolChoices = graphql(`
  query ToolChoices {
    agentTools
    grantableTools
  }
`);

export const EquipmentChoices = graphql(`
  query EquipmentChoices {
    system {
      searchProblem
      mcpServers
      mcpProblem
    }
    skills(first: 1000) {
      nodes {
        name
      }
    }
  }
`);

export const CreateAgent = graphql(
  `
    mutation CreateAgent($input: AgentInput!, $idempotencyKey: String!) {
      createAgent(input: $input, idempotencyKey: $idempotencyKey) {
        id
        agent {
          ...AgentBrief
        }
        refusal {
          message
        }
      }
    }
  `,
  [AgentBrief],
);

export const SaveAgent = graphql(
  `
    mutation SaveAgent($agent: ID!, $changes: AgentChanges!, $idempotencyKey: String!) {
      updateAgent(agent: $agent, changes: $changes, idempotencyKey: $idempotencyKey) {
        agent {
          ...AgentInFull
        }
        refusal {
          message
        }
      }
    }
  `,
  [AgentInFull],
);

export const DeleteAgent = graphql(`
  mutation DeleteAgent($agent: ID!, $idempotencyKey: String!) {
    deleteAgent(agent: $agent, idempotencyKey: $idempotencyKey) {
      refusal {
        message
      }
    }
  }
`);
