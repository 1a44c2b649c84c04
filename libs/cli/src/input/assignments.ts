import { invalid } from './values.js';

type Changes = Partial<Record<string, unknown>>;

/** Fields that hold text, even when it reads like a number or a list. */
const TEXT =
  /^(name|face|accent|position|speciality|instructions|model|pool|purpose|category|guidance|lead|defaultWorker|reportsTo|trusts|icon|from|to)$/;

/** Lists, and what parts their items where they are not written as JSON. A check's own words may hold commas. */
const LISTS: [fields: RegExp, separator: RegExp][] = [
  [/^(skills|toolkits|mcpServers|tools|defaultVerifiers)$/, /,/],
  [/^(checks|finalChecks)$/, /,(?=\s*(?:@|$))/],
];

function valueOf(field: string, text: string): unknown {
  if (text === '') return null;
  if (TEXT.test(field)) return text;
  const separator = LISTS.find(([fields]) => fields.test(field))?.[1];
  if (separator && !/^\s*(["[]|null$)/.test(text))
    return text
      .split(separator)
      .map((item) => item.trim())
      .filter(Boolean);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function assigned(changes: Changes, [field = '', ...rest]: string[], text: string): Changes {
  const inner = Object.hasOwn(changes, field) ? (changes[field] as Changes) : {};
  return { ...changes, [field]: rest.length > 0 ? assigned({ ...inner }, rest, text) : valueOf(field, text) };
}

/** Collects `FIELD=VALUE` words, such as `modes.deep=true`. The gateway knows the fields. */
export function assignment(word: string, earlier: Changes = {}): Changes {
  const [, path = '', text = ''] =
    /^(\w+(?:\.\w+)*)=([^]*)$/.exec(word) ?? invalid('Write FIELD=VALUE, or FIELD= to reset it.');
  return assigned(earlier, path.split('.'), text);
}
