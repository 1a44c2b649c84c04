import { setTimeout as delay } from 'node:timers/promises';
import { ClientProxyFactory, type ClientProxy } from '@nestjs/microservices';
import { firstValueFrom, timeout } from 'rxjs';
import { MemoryDown, type KnowledgeSearch, type Passages, type ReadQuery, type SearchQuery } from '#core';
import { Refusal, type RefusalCode } from '#domain';
import { natsTransport } from './run-service.js';
import type { Settings } from './settings.js';

export const MEMORY_PATTERNS = { search: 'service.memory.search', read: 'service.memory.read' } as const;
export type MemoryAnswer = Passages | { refusal: { code: RefusalCode; message: string } };

/** A copy that has just started indexes the files at their first search. A dead one's request is lost. */
const TRIES_MS = [5000, 15_000, 40_000];
/** Long enough for a copy to be restarted, where none listens. */
const PATIENCE_MS = 20_000;

/** Asks any copy of the memory service. Its questions only read, so they are asked again freely. */
export class MemoryClient implements KnowledgeSearch {
  private readonly client: ClientProxy;

  constructor(settings: Settings) {
    this.client = ClientProxyFactory.create(natsTransport(settings));
  }

  search(query: SearchQuery): Promise<Passages> {
    return this.ask(MEMORY_PATTERNS.search, query);
  }

  read(query: ReadQuery): Promise<Passages> {
    return this.ask(MEMORY_PATTERNS.read, query);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.client.close();
  }

  private async ask(pattern: string, query: object): Promise<Passages> {
    const waits = [...TRIES_MS];
    for (const deadline = Date.now() + PATIENCE_MS; waits[0] !== undefined;) {
      const asked = this.client.send<MemoryAnswer>(pattern, query).pipe(timeout(waits[0]));
      const answer = await firstValueFrom(asked).catch((error: unknown) => {
        if (error instanceof Error && error.name === 'TimeoutError') waits.shift();
        else if (Date.now() > deadline) throw new MemoryDown();
      });
      if (answer && 'refusal' in answer) throw new Refusal(answer.refusal.code, answer.refusal.message);
      if (answer) return answer;
      await delay(250);
    }
    throw new MemoryDown();
  }
}
