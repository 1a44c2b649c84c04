import { Inject, Injectable } from '@nestjs/common';
import type { Bus } from '#core';
import { digest } from '#domain';
import { BUS } from '#platform';
import type { EventPlace } from '#read-models';
import { ApiError } from '../api-error.js';

const notOurs = (): ApiError => new ApiError('BAD_USER_INPUT', 'That is not a cursor that this field takes.');
export const reload = (): ApiError =>
  new ApiError('RELOAD', 'The cursor is from another log. Load the data again, without it.');

/** Clients keep cursors, so their form is fixed: base64url of `LOG KIND BODY`. */
@Injectable()
export class Cursors {
  private readonly log: string;

  constructor(@Inject(BUS) private readonly bus: Bus) {
    this.log = digest(8, bus.feed.id);
  }

  afterCommit(owner: string, sequence: number): string {
    return this.afterEvent(owner, { sequence });
  }

  afterEvent(owner: string, { sequence, index }: EventPlace): string {
    return this.write('log', [this.bus.feed.shardOf(owner), sequence, index ?? []].flat().join('.'));
  }

  placeOf(cursor: string): EventPlace & { shard: number } {
    const [, shard, sequence, index] =
      /^(\d{1,2})\.(\d{1,15})(?:\.(\d{1,9}))?$/.exec(this.read('log', cursor)) ?? [];
    if (sequence === undefined || Number(shard) >= this.bus.feed.shards) throw notOurs();
    return {
      shard: Number(shard),
      sequence: Number(sequence),
      index: index === undefined ? undefined : Number(index),
    };
  }

  write(kind: string, body: string): string {
    return Buffer.from(`${this.log} ${kind} ${body}`).toString('base64url');
  }

  read(kind: string, cursor: string): string {
    const [, log, found, body] =
      /^([0-9a-f]{8}) (\w+) (.*)$/s.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
    if (found !== kind || body === undefined) throw notOurs();
    if (log !== this.log) throw reload();
    return body;
  }
}
