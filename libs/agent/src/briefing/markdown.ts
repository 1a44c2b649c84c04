import type { ChangedFile } from '#domain';

type Part = string | false | undefined | null;

/** Joins the parts that are present. */
export function paragraphs(...parts: Part[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** Nothing where the body is empty. */
export function section(title: string, ...body: Part[]): string {
  const text = paragraphs(...body);
  return text && `## ${title}\n\n${text}`;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

/** Later lines of an item are indented, so that none can pass for the next number. */
export function numbered(items: readonly string[]): string {
  return items.map((item, index) => `${index + 1}. ${item.replaceAll('\n', '\n   ')}`).join('\n');
}

/** Marks text that a model or a command wrote. The text cannot close the tag. */
export function untrusted(text: string): string {
  return `<untrusted>\n${text.replaceAll(/<(?=\s*\/?\s*untrusted)/gi, '&lt;')}\n</untrusted>`;
}

export function fileList(changed: readonly ChangedFile[] = []): string {
  return bullets(changed.map(({ path, change }) => `${JSON.stringify(path)} (${change})`));
}
