import { Controller, Get, Inject, Param, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Aggregates, type Bus, type Workspaces } from '#core';
import { missionRef, type Mission } from '#domain';
import { BUS } from '#platform';
import { ReadModels } from '#read-models';
import { Needs } from '../access/needs.js';
import { ApiError } from '../api-error.js';
import { sendFile } from '../http/send-file.js';
import { WORKSPACES } from '../provider-tokens.js';

@Controller()
export class FilesController {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly store: ReadModels,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(WORKSPACES) private readonly workspaces: Workspaces,
  ) {}

  @Get('missions/:id/files/*path')
  @Needs('viewer', { mission: 'id' })
  async download(
    @Param('id') id: string,
    @Param('path') parts: string[],
    @Query('snapshot') asked: unknown,
    @Res() response: Response,
  ): Promise<void> {
    if (asked !== undefined && typeof asked !== 'string')
      throw new ApiError('BAD_USER_INPUT', 'snapshot: name only one.');
    const mission = await this.mission(id);
    const snapshot = asked ?? mission.result?.snapshot ?? mission.snapshot;
    if (!(await this.workspaces.has(id, snapshot)))
      throw new ApiError('NOT_FOUND', `This mission has no snapshot ${snapshot}.`);
    const path = parts.join('/');
    const content = await this.workspaces.fileIn(id, snapshot, path);
    if (!content) throw new ApiError('NOT_FOUND', `There is no file ${path} in snapshot ${snapshot}.`);
    sendFile(response.set('Musterlog-Snapshot', snapshot), path, content);
  }

  /** From the files that it began with to its result, or else to the work that is verified so far. */
  @Get('missions/:id/changes.patch')
  @Needs('viewer', { mission: 'id' })
  async patch(@Param('id') id: string, @Res() response: Response): Promise<void> {
    const { spec, result, snapshot: merged } = await this.mission(id);
    const snapshot = result?.snapshot ?? merged;
    const patch = await this.workspaces.patch(id, spec.snapshot, snapshot);
    sendFile(response.set('Musterlog-Snapshot', snapshot), `${id}.patch`, patch);
  }

  @Get('missions/:id/logs/:log')
  @Needs('viewer', { mission: 'id' })
  async log(@Param('id') id: string, @Param('log') log: string, @Res() response: Response): Promise<void> {
    await this.mission(id);
    const content = /^[\da-f]{64}$/.test(log) ? await this.bus.blobs.get(id, log) : undefined;
    if (!content) throw new ApiError('NOT_FOUND', `This mission has no log ${log}.`);
    sendFile(response, `${log.slice(0, 12)}.log`, content);
  }

  /** The text that quotations are checked against. */
  @Get('missions/:id/sources/:source')
  @Needs('viewer', { mission: 'id' })
  async source(
    @Param('id') id: string,
    @Param('source') source: string,
    @Res() response: Response,
  ): Promise<void> {
    const page = (await this.store.get('sources', id, source))?.page;
    const content = page && (await this.bus.blobs.get(id, page.textHash));
    if (!content) throw new ApiError('NOT_FOUND', `This mission has no source ${source}.`);
    sendFile(response, `${source}.txt`, content);
  }

  private async mission(id: string): Promise<Mission> {
    const mission = await this.aggregates.missions.load(missionRef(id));
    if (!mission) throw new ApiError('NOT_FOUND', `There is no mission ${id}.`);
    return mission;
  }
}
