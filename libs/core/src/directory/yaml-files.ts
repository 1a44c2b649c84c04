import { parseAllDocuments, stringify } from 'yaml';
import { agentFileOf, known, Refusal, refuse, teamFileOf, teamIn, type Listing } from '#domain';
import type { Blobs } from '../ports/blobs.js';
import { loadImage, storeImage } from './images.js';

const IMAGES = ['cover', 'avatar'] as const;

/** No folding, so that an image stays on one line, and a diff of two exports shows only what changed. */
const write = (file: object): string => stringify(file, { lineWidth: 0, aliasDuplicateObjects: false });

/** A key with nothing after it, as people leave them, counts as left out. */
function withoutBlanks(_key: unknown, value: unknown): unknown {
  return value ?? undefined;
}

/** YAML, and so JSON too. */
export function readYaml(text: string): Record<string, unknown> {
  const documents = parseAllDocuments(text, { merge: true }).filter(
    (document) => document.contents?.toJSON() !== null || document.errors.length > 0,
  );
  const [document] = documents;
  if (!document) refuse('invalid', 'The file is empty.');
  const [fault] = documents.flatMap(({ errors }) => errors);
  if (fault) refuse('invalid', `The file is not valid YAML: ${fault.message.replace(/:\n[^]*/, '')}`);
  if (documents.length > 1) refuse('invalid', 'The file holds several YAML documents. Import one at a time.');
  let file: unknown;
  try {
    file = document.toJS({ reviver: withoutBlanks, maxAliasCount: 1000 });
    // An alias inside its own anchor has no end.
    JSON.stringify(file);
  } catch (error) {
    refuse(
      'invalid',
      `The file's aliases cannot be resolved: ${(error as Error).message.replace(/\n[^]*/, '')}`,
    );
  }
  return typeof file === 'object' && file !== null && !Array.isArray(file)
    ? (file as Record<string, unknown>)
    : refuse('invalid', 'The file must hold settings, one to a line, such as "name: Reviewers".');
}

/** Stores the file's images, and puts their ids in their place. */
export async function readTeamYaml(text: string, blobs: Blobs): Promise<unknown> {
  const file = readYaml(text);
  for (const field of IMAGES) {
    const value = file[field];
    if (typeof value !== 'string') continue;
    const data =
      /^data:[^,]{0,100};base64,([^]*)$/.exec(value)?.[1] ??
      refuse('invalid', `${field}: give the image as a data URL, as an export does, or leave it out`);
    file[field] = await storeImage(blobs, Buffer.from(data, 'base64')).catch((error: unknown) => {
      throw error instanceof Refusal ? new Refusal(error.code, `${field}: ${error.message}`) : error;
    });
  }
  return file;
}

export async function teamYaml(directory: Listing, idOrName: string, blobs: Blobs): Promise<string> {
  const file = teamFileOf(directory, teamIn(directory, idOrName));
  for (const field of IMAGES) {
    const id = file[field];
    if (id === undefined) continue;
    const { type, content } = known(await loadImage(blobs, id), `the image ${id}`);
    file[field] = `data:${type};base64,${content.toString('base64')}`;
  }
  return write(file);
}

export const agentYaml = (directory: Listing, id: string): string => write(agentFileOf(directory, id));
