import { randomBytes, randomUUID } from 'node:crypto';
import { open, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Controller, Get, Inject, Param, Put, Query, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { backUp, exportMission, importMission, Signer, type Imported } from '#archive';
import type { Bus, Logger } from '#core';
import { Refusal, requirePerson } from '#domain';
import { BUS, LOGGER, SETTINGS, type Settings } from '#platform';
import { Authenticator } from '../access/authenticate.js';
import { Needs } from '../access/needs.js';
import { ApiError } from '../api-error.js';

const MAX_IMPORT_BYTES = 4 * 1024 ** 3;

async function* bodyOf(request: Request): AsyncIterable<Buffer> {
  const tooLarge = new ApiError('TOO_LARGE', 'An import may hold 4 GiB.');
  if (Number(request.headers['content-length']) > MAX_IMPORT_BYTES) throw tooLarge;
  let size = 0;
  try {
    // The request has to outlive a refusal to be answered.
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > MAX_IMPORT_BYTES) throw tooLarge;
      yield chunk;
    }
  } catch (error) {
    throw error === tooLarge ? tooLarge : new ApiError('BAD_USER_INPUT', 'The upload was cut short.');
  }
}

/** Exports and backups travel beside GraphQL, as streams. */
@Controller()
export class ArchivesController {
  constructor(
    private readonly authenticator: Authenticator,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Needs('viewer', { mission: 'id' })
  @Get('missions/:id/export')
  async export(@Param('id') id: string, @Res() response: Response): Promise<void> {
    const { MUSTERLOG_SECRET: secret } = this.settings;
    if (secret === undefined)
      throw new ApiError(
        'FORBIDDEN',
        'An export is signed with a key that comes from MUSTERLOG_SECRET, which the gateway lacks.',
      );
    const bytes = await exportMission(this.bus, id, new Signer(secret)).catch((error: unknown) => {
      throw error instanceof Refusal && error.code === 'notFound'
        ? new ApiError('NOT_FOUND', error.message)
        : error;
    });
    await this.send(response, `${id}.musterlog`, bytes);
  }

  @Needs('admin')
  @Put('imports')
  async import(@Query('signer') signer: unknown, @Req() request: Request): Promise<Imported> {
    const actor = this.authenticator.actorOf(request.headers);
    // The file brings its own team, with that team's permissions.
    requirePerson(actor, 'import a mission');
    const signers = [signer ?? []]
      .flat()
      .flatMap((given) => (typeof given === 'string' ? given.split(',') : ['']));
    // Its signature comes last, and nothing is stored before that has been checked.
    const name = path.join(tmpdir(), `musterlog-import-${randomUUID()}`);
    const file = await open(name, 'wx+', 0o600);
    try {
      // With no name, it is gone however this process ends.
      await rm(name);
      await writeFile(file, bodyOf(request));
      const unsandboxed = this.settings.MUSTERLOG_SANDBOX === 'off';
      return await importMission(this.bus, file, { actor, signers, unsandboxed });
    } finally {
      request.resume();
      await file.close();
    }
  }

  @Needs('admin')
  @Get('backup')
  async backup(@Req() request: Request, @Res() response: Response): Promise<void> {
    requirePerson(this.authenticator.actorOf(request.headers), 'take a backup');
    // With no secret, the signature still shows that the file is whole.
    const signer = new Signer(this.settings.MUSTERLOG_SECRET ?? randomBytes(32).toString('hex'));
    await this.send(response, 'stack.musterlog-backup', backUp(this.bus.archive, signer));
  }

  /** A failure closes the connection, which is all that the client can be told by then. */
  private async send(response: Response, name: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    response.attachment(name).type('application/octet-stream');
    await pipeline(bytes, response).catch((error: unknown) => {
      this.logger.warn({ err: error, file: name }, 'A download was cut short');
    });
  }
}
