import { Controller } from '@nestjs/common';
import { MessagePattern } from '@nestjs/microservices';
import type { Passages, ReadQuery, SearchQuery } from '#core';
import { Refusal } from '#domain';
import { MEMORY_PATTERNS, type MemoryAnswer } from '#platform';
import { KnowledgeIndex } from '#search';

function answer(found: Promise<Passages>): Promise<MemoryAnswer> {
  return found.catch((error: unknown) => {
    if (error instanceof Refusal) return { refusal: { code: error.code, message: error.message } };
    throw error;
  });
}

@Controller()
export class SearchController {
  constructor(private readonly index: KnowledgeIndex) {}

  @MessagePattern(MEMORY_PATTERNS.search)
  search(query: SearchQuery): Promise<MemoryAnswer> {
    return answer(this.index.search(query));
  }

  @MessagePattern(MEMORY_PATTERNS.read)
  read(query: ReadQuery): Promise<MemoryAnswer> {
    return answer(this.index.read(query));
  }
}
