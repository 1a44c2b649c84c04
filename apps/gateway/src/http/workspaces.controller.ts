import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Controller, Get, Inject, Param, Put, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Aggregates, type Workspaces } from '#core';
import { mintId, missionRef } from '#domain';
import { Authenticator } from '../access/authenticate.js';
import { Needs } from '../access/needs.js';
import { ApiError } from '../api-error.js';
import { checkKey } from '../commands/receipts.js';
import { WORKSPACES } from '../provider-tokens.js';

/** Files travel beside GraphQL, as streams. */
@Controller()
export class WorkspacesController {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly aggregates: Aggregates,
    @Inject(WORKSPACES) private readonly workspaces: Workspaces,
  ) {}

  @Put('workspaces/:key')
  @Needs('operator', 'anyTeam')
  async upload(@Param('key') key: string, @Req() request: Request): Promise<{ snapshot: string }> {
    checkKey(key);
    const owner = mintId('m', this.authenticator.actorOf(request.headers), key);
    // A reader that gives up destroys its stream, and the request has to outlive that to be answered.
    const archive = request.pipe(new PassThrough()).on('error', () => undefined);
    request.on('error', () => archive.destroy(new ApiError('BAD_USER_INPUT', 'The upload was cut short.')));
    try {
      return { snapshot: await this.workspaces.importArchive(owner, archive) };
    } finally {
      request.unpipe(archive).resume();
    }
  }

  @Get('missions/:id/workspace.tar')
  @Needs('viewer', { mission: 'id' })
  async download(@Param('id') id: string, @Res() response: Response): Promise<void> {
    const mission = await this.aggregates.missions.load(missionRef(id));
    if (!mission) throw new ApiError('NOT_FOUND', `There is no mission ${id}.`);
    const snapshot = mission.result?.snapshot ?? mission.snapshot;
    const archive = await this.workspaces.exportArchive(id, snapshot);
    response.attachment('workspace.tar').set('Musterlog-Snapshot', snapshot);
    // Either side's failure has closed the connection, which is all that the client can be told by then.
    await pipeline(archive, response).catch(() => undefined);
  }
}
