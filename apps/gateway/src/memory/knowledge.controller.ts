import { Controller, Get, Inject, Param, Put, Query, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { Aggregates, knowledgeFiles, MAX_DOCUMENT_BYTES, PostOffice, type Bus } from '#core';
import { createDocumentReader } from '#documents';
import {
  checkFileName,
  knowledgeFileId,
  knowledgeRef,
  known,
  mintId,
  missionRef,
  parseInput,
  refuse,
} from '#domain';
import { BUS } from '#platform';
import { Authenticator } from '../access/authenticate.js';
import { Needs } from '../access/needs.js';
import { knowledgeOwner } from '../access/touches.js';
import { ApiError } from '../api-error.js';
import { checkKey } from '../commands/receipts.js';
import { readBody } from '../http/read-body.js';
import { sendFile } from '../http/send-file.js';
import { scopeOf, searchScopes } from './knowledge-scopes.js';

const ownerSchema = z.object({ team: z.string().optional(), mission: z.string().optional() });
/** `start` is the idempotency key with which a mission is about to be started. */
const uploadSchema = ownerSchema.extend({
  name: z.string("give the file's name"),
  start: z.string().optional(),
});

@Controller('knowledge')
export class KnowledgeController {
  private readonly reader = createDocumentReader();

  constructor(
    private readonly authenticator: Authenticator,
    private readonly aggregates: Aggregates,
    private readonly post: PostOffice,
    @Inject(BUS) private readonly bus: Bus,
  ) {}

  /** Needs no idempotency key: the same name and content again change nothing. */
  @Put()
  @Needs('operator', knowledgeOwner)
  async upload(
    @Query() query: unknown,
    @Req() request: Request,
  ): Promise<{ id: string; team?: string; mission?: string }> {
    const { aggregates } = this;
    const actor = this.authenticator.actorOf(request.headers);
    const { name, start, team, mission: named } = parseInput(uploadSchema, query);
    checkFileName(name);
    if (start !== undefined) checkKey(start);
    const problem = this.reader.problemWith(name);
    if (problem !== undefined) refuse('invalid', `${name}: ${problem}`);
    const scope = await scopeOf({ team, mission: named ?? (start && mintId('m', actor, start)) }, aggregates);
    if (named !== undefined && !(await aggregates.missions.load(missionRef(named))))
      throw new ApiError('NOT_FOUND', `There is no mission ${named}.`);

    const content = await readBody(
      request,
      MAX_DOCUMENT_BYTES,
      `${name} is over 100 MB, the limit for one file. Split it.`,
    );
    const ref = knowledgeRef(scope);
    const blob = await this.bus.blobs.put(ref.ownerId, content);
    const added = await aggregates.knowledge.execute(
      ref,
      { type: 'add', scope, name, blob, bytes: content.length },
      { actor },
    );
    if (!added.ok) throw added.refusal;
    const id = knowledgeFileId(scope, name, blob);
    // A mission that has ended refuses this, and its next Leader is given the list of files anyway.
    if (named !== undefined)
      await this.post.send(
        named,
        {
          type: 'signal',
          name: 'File added',
          data: `${JSON.stringify(name)} is now among the knowledge files.`,
        },
        { actor, commandId: id },
      );
    return { id, [scope.kind]: scope.id };
  }

  @Get(':file')
  @Needs('viewer', knowledgeOwner)
  async download(
    @Param('file') wanted: string,
    @Query() query: unknown,
    @Res() response: Response,
  ): Promise<void> {
    const scopes = await searchScopes(parseInput(ownerSchema, query), this.aggregates);
    const file = (await knowledgeFiles(this.aggregates, scopes)).find(({ id, name }) =>
      [id, name].includes(wanted),
    );
    if (!file) throw new ApiError('NOT_FOUND', `There is no file ${wanted}.`);
    sendFile(response, file.name, known(await this.bus.blobs.get(file.owner, file.blob), file.blob));
  }
}
