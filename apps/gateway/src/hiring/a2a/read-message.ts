import type { Message, Part } from '@a2a-js/sdk';
import { RequestMalformedError } from '@a2a-js/sdk/errors';
import { z } from 'zod';
import { describeIssues } from '#domain';
import { extensionFor } from './media-types.js';
import type { Visit } from './visit.js';

const FILES = { count: 50, mib: 100 };

const budget = { budgetUsd: z.number().optional(), budgetTokens: z.number().int().optional() };

const optionsSchema = z.strictObject({
  ...budget,
  criteria: z.array(z.string()).optional(),
  checks: z.array(z.string()).optional(),
  approvePlans: z.boolean().optional(),
  repository: z.string().optional(),
  protocol: z.string().optional(),
  runSeconds: z.number().int().optional(),
});

const request = z.string().optional();
const replySchema = z.union([
  z.strictObject({ decision: z.enum(['approve', 'reject']), request, comment: z.string().optional() }),
  z.strictObject({ answer: z.string(), request }),
  z.strictObject(budget).refine((given) => Object.keys(given).length > 0),
]);
export type Reply = z.infer<typeof replySchema>;

export function optionsOf({ metadata }: Message): z.infer<typeof optionsSchema> {
  const parsed = optionsSchema.safeParse(metadata?.musterlog ?? {});
  if (!parsed.success) throw new RequestMalformedError(`metadata.musterlog: ${describeIssues(parsed.error)}`);
  return parsed.data;
}

const isFile = ({ content, filename }: Part): boolean =>
  content?.$case === 'raw' || content?.$case === 'url' || filename !== '';

function wordsOf({ content }: Part): string {
  if (content?.$case === 'data') return JSON.stringify(content.value, null, 2);
  return content?.$case === 'text' ? content.value : '';
}

export const textOf = ({ parts }: Message): string =>
  parts
    .filter((part) => !isFile(part))
    .map(wordsOf)
    .join('\n\n')
    .trim();

/** Only the very word decides, so that a sentence which begins with it stays a message to the Leader. */
export function replyIn(message: Message): Reply | undefined {
  for (const { content } of message.parts) {
    const parsed = content?.$case === 'data' ? replySchema.safeParse(content.value) : undefined;
    if (parsed?.success) return parsed.data;
  }
  const [, word, request, comment] =
    /^(approve|reject)(?: +(request-\d+))? *(?:[.!]?|:(.*))$/is.exec(textOf(message)) ?? [];
  if (word === undefined) return undefined;
  const decision = word.toLowerCase() === 'approve' ? 'approve' : 'reject';
  // "approve: but only if…" is no approval of the thing as it stands.
  return decision === 'approve' && comment?.trim()
    ? undefined
    : { decision, request, comment: comment?.trim() };
}

async function contentOf(part: Part, { web, signal }: Visit): Promise<{ content: Uint8Array; type: string }> {
  const { content, mediaType } = part;
  if (content?.$case !== 'url')
    return {
      content: content?.$case === 'raw' ? content.value : Buffer.from(wordsOf(part)),
      type: mediaType,
    };
  const page = await web.fetch(content.value, { signal });
  return { content: page.content, type: mediaType || page.contentType };
}

/** Addresses are fetched as agents' pages are, under the same guard. */
export async function filesOf(
  message: Message,
  visit: Visit,
): Promise<{ name: string; content: Uint8Array }[]> {
  const parts = message.parts.filter(isFile);
  const tooMuch = new RequestMalformedError(
    `A message may have ${FILES.count} files, of ${FILES.mib} MiB in all.`,
  );
  if (parts.length > FILES.count) throw tooMuch;
  const files = new Map<string, Uint8Array>();
  let bytes = 0;
  for (const [index, part] of parts.entries()) {
    const { content, type } = await contentOf(part, visit);
    if ((bytes += content.length) > FILES.mib * 2 ** 20) throw tooMuch;
    // Knowledge has no folders.
    const name =
      part.filename.replaceAll(/[/\\]/g, '_').normalize() || `attachment-${index + 1}${extensionFor(type)}`;
    files.set(files.has(name) ? `${index + 1}-${name}` : name, content);
  }
  return [...files].map(([name, content]) => ({ name, content }));
}
