import { z } from 'zod';
import { SIGNER_PATTERN } from './signer.js';

// Exports and backups must stay readable for ever: docs/audit.md defines them. Only add optional fields.

export const FORMAT = 1;

export const token = z.string().regex(/^[\w-]{1,100}$/);
const hash = z.string().regex(/^[0-9a-f]{64}$/);
const count = z.int().min(0);

const common = {
  format: z.literal(FORMAT),
  createdAt: z.iso.datetime(),
  signer: z.string().regex(SIGNER_PATTERN),
  /** SHA-256 of every byte before the manifest's frame. */
  content: hash,
  commits: count,
  blobs: count,
};

export const MANIFESTS = {
  export: z.object({
    ...common,
    kind: z.literal('export'),
    mission: token,
    heads: z.array(z.object({ kind: token, id: token, version: count, hash })),
  }),
  backup: z.object({ ...common, kind: z.literal('backup') }),
};

export type ArchiveKind = keyof typeof MANIFESTS;
export type Manifest<Kind extends ArchiveKind> = z.infer<(typeof MANIFESTS)[Kind]>;
export type Head = Manifest<'export'>['heads'][number];

export const firstLine = (kind: ArchiveKind): string => `musterlog-${kind} ${FORMAT}\n`;
