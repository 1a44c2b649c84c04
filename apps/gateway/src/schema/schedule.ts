import { ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { Timing } from '#domain';
import { Overlap } from './enums.js';
import { Always, Maybe } from './fields.js';
import { pageOf } from './paging.js';

@InputType({ description: 'Give either `cron` or `everySeconds`.' })
export class TimingInput {
  @Maybe(String, 'Five fields, or a name such as @daily.') cron?: string;
  @Maybe(Int) everySeconds?: number;
  @Maybe(String, 'An IANA name; UTC by default.') timeZone?: string;
  @Maybe(Overlap, '`skip` by default.') overlap?: Timing['overlap'];
  @Maybe(Int, 'A missed start is made up only within this long; 3600 by default.') catchUpSeconds?: number;
}

@ObjectType()
export class Schedule {
  @Always(ID) id!: string;
  @Always(String) goal!: string;
  @Maybe(String) cron?: string;
  @Maybe(Int) everySeconds?: number;
  @Always(String) timeZone!: string;
  @Always(Overlap) overlap!: string;
  @Always(Int) catchUpSeconds!: number;
  @Always(Boolean) paused!: boolean;
  @Always(Boolean) deleted!: boolean;
  @Always(ID) createdBy!: string;
  @Always(Date) createdAt!: Date;
}

export const SchedulePage = pageOf(Schedule);
