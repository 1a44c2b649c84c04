import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { STAGE_DEFAULTS, type Protocol } from '#domain';

/** As a person would write it, with no field that is at its default. */
export function protocolYaml({ stages, checks, ...head }: Protocol): string {
  const short = stages.map((stage) =>
    Object.fromEntries(
      Object.entries(stage).filter(([field, value]) => !isDeepStrictEqual(value, STAGE_DEFAULTS[field])),
    ),
  );
  const file = { ...head, ...(stages.length > 0 && { stages: short }), ...(checks.length > 0 && { checks }) };
  return stringify(file, { aliasDuplicateObjects: false, lineWidth: 100 });
}
