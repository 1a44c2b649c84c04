import { createHash } from 'node:crypto';
import type { AccessRole } from '#domain';
import { ApiError } from '../api-error.js';

/** What a token proves. */
export interface Identity {
  id: string;
  role: AccessRole;
  teams?: string[];
  agent?: boolean;
  /** Throws once it has been revoked or has expired. Left out where neither can happen. */
  confirm?: () => Promise<void> | void;
}

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex');

export function turnAway(message: string): never {
  throw new ApiError('UNAUTHENTICATED', message);
}
