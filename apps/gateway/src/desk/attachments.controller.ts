import { Controller, Inject, Param, Put, Query, Req } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import { Aggregates, MAX_DOCUMENT_BYTES, type Bus } from '#core';
import { createDocumentReader } from '#documents';
import { checkFileName, conversationRef, parseInput, refuse } from '#domain';
import { BUS } from '#platform';
import { Needs } from '../access/needs.js';
import { hide } from '../access/reach.js';
import { readBody } from '../http/read-body.js';
import { itsTeam } from './conversation-access.js';

const reader = createDocumentReader();

/** Refuses a file that could never become knowledge, without looking at it. */
export function checkAttachment(name: string): void {
  checkFileName(name);
  const problem = reader.problemWith(name);
  if (problem !== undefined) refuse('invalid', problem);
}

@Controller('conversations')
export class AttachmentsController {
  constructor(
    private readonly aggregates: Aggregates,
    @Inject(BUS) private readonly bus: Bus,
  ) {}

  @Needs('operator', itsTeam)
  @Put(':conversation/files')
  async upload(
    @Param('conversation') id: string,
    @Query() query: unknown,
    @Req() request: Request,
  ): Promise<{ name: string; blob: string }> {
    const { name } = parseInput(z.object({ name: z.string("give the file's name") }), query);
    checkAttachment(name);
    if (!(await this.aggregates.conversations.load(conversationRef(id), 1))) hide('conversation', id);
    const content = await readBody(
      request,
      MAX_DOCUMENT_BYTES,
      `${name} is over 100 MB, the limit for one file. Split it.`,
    );
    return { name, blob: await this.bus.blobs.put(id, content) };
  }
}
