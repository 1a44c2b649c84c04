import { Controller, Get, Inject, Param, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Aggregates, type Workspaces } from '#core';
import { missionRef } from '#domain';
import { ApiError } from '../api-error.js';
import { WORKSPACES } from '../provider-tokens.js';

@Controller()
export class FilesController {
  constructor(
    private readonly aggregates: Aggregates,
    @Inject(WORKSPACES) private readonly workspaces: Workspaces,
  ) {}

  /** Models write these files, so no browser is ever told that one is anything but bytes to save. */
  @Get('missions/:id/files/*path')
  async download(
    @Param('id') id: string,
    @Param('path') parts: string[],
    @Query('snapshot') asked: unknown,
    @Res() response: Response,
  ): Promise<void> {
    if (asked !== undefined && typeof asked !== 'string')
      throw new ApiError('BAD_USER_INPUT', 'snapshot: name only one.');
    const mission = await this.aggregates.missions.load(missionRef(id));
    if (!mission) throw new ApiError('NOT_FOUND', `There is no mission ${id}.`);
    const snapshot = asked ?? mission.result?.snapshot ?? mission.snapshot;
    if (!(await this.workspaces.has(id, snapshot)))
      throw new ApiError('NOT_FOUND', `This mission has no snapshot ${snapshot}.`);
    const path = parts.join('/');
    const content = await this.workspaces.fileIn(id, snapshot, path);
    if (!content) throw new ApiError('NOT_FOUND', `There is no file ${path} in snapshot ${snapshot}.`);
    response
      .attachment(path)
      .type('application/octet-stream')
      .set({ 'Musterlog-Snapshot': snapshot, 'Content-Security-Policy': "sandbox; default-src 'none'" })
      .end(content);
  }
}
