import type { Transport } from '@modelcontextprotocol/client';

export const LARGEST_MESSAGE = 32 * 1024 * 1024;
export const TOO_LARGE = 'it sent a message of more than 32 MiB';

export interface Link extends Transport {
  /** Why the link ended, where it knows more than that it did. Holds no secret. */
  readonly ending: string | undefined;
}
