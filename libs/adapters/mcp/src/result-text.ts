import { clip, fieldsOf, itemsOf, type Json } from './json.js';

function label(...facts: unknown[]): string {
  const known = facts.filter((fact) => typeof fact === 'string').filter(Boolean);
  return `[${known.map((fact) => clip(fact.replace(/^(data:[^,]*,).*/s, '$1…'), 2000)).join(', ')}]`;
}

function sizeOf(base64: unknown): string {
  return typeof base64 === 'string' ? `${Buffer.byteLength(base64, 'base64')} bytes` : '';
}

function textOf(part: Json): string {
  if (part.type === 'text' && typeof part.text === 'string') return part.text;
  if (part.type === 'resource_link')
    return label('link', part.uri, part.name, part.mimeType, part.description);
  if (part.type !== 'resource') return label(part.type, part.mimeType, sizeOf(part.data), 'not shown');
  const { uri, mimeType, text, blob } = fieldsOf(part.resource);
  return typeof text === 'string'
    ? `${label('resource', uri, mimeType)}\n${text}`
    : label('resource', uri, mimeType, sizeOf(blob), 'not shown');
}

function holds(text: string, json: string): boolean {
  try {
    return JSON.stringify(JSON.parse(text)) === json;
  } catch {
    return false;
  }
}

/** Binary content is described. Structured content is added unless the text is a copy of it, or it of the text. */
export function resultText({ content, structuredContent }: Json): string {
  const parts = itemsOf(content).map((part) => textOf(fieldsOf(part)));
  if (structuredContent !== undefined && structuredContent !== null) {
    const values = Object.values(fieldsOf(structuredContent));
    const json = JSON.stringify(structuredContent);
    const wrapped =
      values.length === 1 &&
      [parts.join('\n'), content].some((copy) => JSON.stringify(copy) === JSON.stringify(values[0]));
    if (!wrapped && !parts.some((text) => holds(text, json))) parts.push(json);
  }
  return parts.join('\n').trim() ? parts.join('\n') : '(no output)';
}
