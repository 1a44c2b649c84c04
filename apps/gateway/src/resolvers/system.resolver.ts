import { Inject } from '@nestjs/common';
import { Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { ClientProxy } from '@nestjs/microservices';
import { firstValueFrom, timeout } from 'rxjs';
import type { Models } from '#core';
import { BUILT_IN_TEAMS, NO_MODEL, Refusal } from '#domain';
import {
  MODELS,
  OUTSIDE,
  pingPattern,
  SETTINGS,
  type Outside,
  type ServiceName,
  type Settings,
} from '#platform';
import { ASKS_SERVICES } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { SERVICES } from '../provider-tokens.js';
import { ServiceStatus, System } from '../schema/system.js';
import { BuiltInTeam } from '../schema/team.js';

const OTHERS: ServiceName[] = ['leader', 'worker', 'verifier', 'memory'];
const ANSWER_MS = 2000;

@Resolver(() => System)
export class SystemResolver {
  constructor(
    @Inject(MODELS) private readonly models: Models,
    @Inject(OUTSIDE) private readonly outside: Outside,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(SERVICES) private readonly client: ClientProxy,
  ) {}

  @Query(() => System)
  @Needs('viewer', 'anyTeam')
  system(): System {
    const defaultModel = this.models.defaultModel();
    return {
      ...this.mcp(),
      embeddingModel: this.settings.MUSTERLOG_EMBEDDING_MODEL,
      searchProblem: this.outside.web.searchProblem(),
      defaultModel,
      modelProblem: defaultModel === undefined ? NO_MODEL : this.models.problemWith(defaultModel),
    };
  }

  @ResolveField(() => [ServiceStatus], ASKS_SERVICES)
  async services(): Promise<ServiceStatus[]> {
    const others = await Promise.all(OTHERS.map((name) => this.ping(name)));
    return [{ name: 'gateway', up: true, uptimeSeconds: Math.round(process.uptime()) }, ...others];
  }

  @Query(() => [BuiltInTeam])
  @Needs('viewer', 'anyTeam')
  builtInTeams(): BuiltInTeam[] {
    return BUILT_IN_TEAMS.map((definition) => ({
      name: definition.name,
      purpose: definition.purpose,
      definition,
    }));
  }

  private mcp(): Pick<System, 'mcpServers' | 'mcpProblem'> {
    try {
      return { mcpServers: this.outside.outsideTools.servers() };
    } catch (error) {
      if (error instanceof Refusal) return { mcpServers: [], mcpProblem: error.message };
      throw error;
    }
  }

  private ping(name: ServiceName): Promise<ServiceStatus> {
    const answer = this.client.send<{ uptimeSeconds: number }>(pingPattern(name), {});
    return firstValueFrom(answer.pipe(timeout(ANSWER_MS))).then(
      ({ uptimeSeconds }) => ({ name, up: true, uptimeSeconds }),
      () => ({ name, up: false }),
    );
  }
}
