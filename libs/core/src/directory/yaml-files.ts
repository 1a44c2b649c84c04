import { stringify } from 'yaml';
import { agentFileOf, known, Refusal, refuse, teamFileOf, teamIn, type Listing } from '#domain';
import type { Blobs } from '../ports/blobs.js';
import { loadImage, storeImage } from './images.js';
import { readYaml } from './read-yaml.js';

const IMAGES = ['cover', 'avatar'] as const;

/** No folding, so that an image stays on one line, and a diff of two exports shows only what changed. */
export const writeYaml = (file: object): string =>
  stringify(file, { lineWidth: 0, aliasDuplicateObjects: false });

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
  return writeYaml(file);
}

export const agentYaml = (directory: Listing, id: string): string => writeYaml(agentFileOf(directory, id));
