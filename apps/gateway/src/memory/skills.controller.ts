import { Controller, Get, Inject, Param, Post, Query, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import {
  Aggregates,
  SKILL_TOO_LARGE,
  skillArchive,
  skillFile,
  skillFolderIn,
  storeSkill,
  type Bus,
} from '#core';
import { currentVersion, NO_SKILLS, SKILL_BOUNDS, SKILLS } from '#domain';
import { BUS } from '#platform';
import { Authenticator } from '../access/authenticate.js';
import { Needs } from '../access/needs.js';
import { ApiError } from '../api-error.js';
import { readBody } from '../http/read-body.js';
import { sendFile } from '../http/send-file.js';

@Controller('skills')
export class SkillsController {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly aggregates: Aggregates,
    @Inject(BUS) private readonly bus: Bus,
  ) {}

  /** Needs no idempotency key: the same files again make no new version. */
  @Post()
  @Needs('admin')
  async upload(@Req() request: Request): Promise<{ name: string; version?: number }> {
    const folder = skillFolderIn(await readBody(request, SKILL_BOUNDS.bytes, SKILL_TOO_LARGE));
    const skill = await storeSkill(this.bus.blobs, folder);
    const actor = this.authenticator.actorOf(request.headers);
    const result = await this.aggregates.skills.execute(SKILLS, { type: 'save', ...skill }, { actor });
    if (!result.ok) throw result.refusal;
    return { name: skill.name, version: currentVersion(result.state, skill.name)?.number };
  }

  @Get(':name')
  @Needs('viewer', 'anyTeam')
  async download(
    @Param('name') name: string,
    @Query('version') number: unknown,
    @Res() response: Response,
  ): Promise<void> {
    const all = (await this.aggregates.skills.load(SKILLS)) ?? NO_SKILLS;
    const version =
      number === undefined ? currentVersion(all, name) : all.skills.get(name)?.versions[Number(number) - 1];
    if (!version)
      throw new ApiError(
        'NOT_FOUND',
        `There is no skill "${name}"${number === undefined ? '' : ' of that version'}.`,
      );
    const files = version.files.map(
      async ({ path }) => [path, await skillFile(this.bus.blobs, version, path)] as const,
    );
    sendFile(response, `${name}.zip`, skillArchive(name, new Map(await Promise.all(files))));
  }
}
