import { CronExpressionParser } from 'cron-parser';
import { refuse } from '#domain';

const NAMES = ['@yearly', '@annually', '@monthly', '@weekly', '@daily', '@midnight', '@hourly'];
/** The parser also knows L, H, # and ?, which Temporal would refuse after the schedule had been stored. */
const PLAIN_ITEM = /^(\*|(\d+|[a-z]{3})(-(\d+|[a-z]{3}))?)(\/\d+)?$/i;

export function checkCron(cron: string): void {
  if (NAMES.includes(cron.trim())) return;
  const fields = cron.trim().split(/[ \t]+/);
  if (
    fields.length !== 5 ||
    !fields.flatMap((field) => field.split(',')).every((item) => PLAIN_ITEM.test(item))
  ) {
    refuse(
      'invalid',
      `cron: give five fields (minute, hour, day, month, weekday) of numbers, names, *, ranges and steps, or one of ${NAMES.join(', ')}`,
    );
  }
  try {
    CronExpressionParser.parse(fields.join(' '));
  } catch (error) {
    refuse('invalid', `cron: ${(error as Error).message}`);
  }
}
