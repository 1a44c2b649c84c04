import { invalid } from './values.js';

type Changes = Partial<Record<string, unknown>>;

/** Fields that hold text, even when it reads like a number or a list. */
const TEXT =
  /^(name|face|accent|position|instructions|model|pool|purpose|category|guidance|lead|defaultWorker|reportsTo|trusts|icon|from|to)$/;

function valueOf(field: string, text: string): unknown {
  if (text === '') return null;
  if (TEXT.test(field)) return text;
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
