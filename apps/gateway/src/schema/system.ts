import { Int, ObjectType } from '@nestjs/graphql';
import { Always, Maybe } from './fields.js';

@ObjectType()
export class ServiceStatus {
  @Always(String) name!: string;
  @Always(Boolean, 'At least one copy answered.') up!: boolean;
  @Maybe(Int) uptimeSeconds?: number;
}

@ObjectType()
export class System {
  @Maybe(String) defaultModel?: string;
  @Maybe(String, 'Why the default model cannot be called, with the cure. Null if it can.')
  modelProblem?: string;
  @Maybe(String, 'Null where knowledge is searched by full text alone.') embeddingModel?: string;
  @Maybe(String, 'Why agents cannot search the web. Null if they can.') searchProblem?: string;
  @Always([String], 'The MCP servers that an agent can be given.') mcpServers!: string[];
  @Maybe(String, 'Why their settings cannot be read.') mcpProblem?: string;
}
