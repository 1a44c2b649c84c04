import { randomUUID } from 'node:crypto';
import { RefusalError } from './errors.js';
import type { ApiKeyInput } from './generated/inputs.js';
import type { ApiKey, Me } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import type { Transport } from './transport.js';

/** API keys. All but `me` is for an admin of the whole stack. */
export class Keys {
  constructor(private readonly transport: Transport) {}

  /** Who the gateway takes this client for. */
  async me(options?: CallOptions): Promise<Me> {
    return (await this.transport.query('me', {}, options)).me;
  }

  /** Newest first, with those that are no longer in force. */
  async list(options?: CallOptions): Promise<ApiKey[]> {
    return (await this.transport.query('apiKeys', {}, options)).apiKeys;
  }

  /** The secret is given this once. */
  async create(
    input: ApiKeyInput,
    { idempotencyKey: key = randomUUID(), signal }: CommandOptions = {},
  ): Promise<Receipt & { secret: string }> {
    const { created } = await this.transport.query('createApiKey', { input, key }, { signal });
    const { id, cursor, secret, refusal } = created;
    if (refusal) throw new RefusalError(refusal.code, refusal.message);
    if (id !== null && cursor !== null && secret !== null) return { id, cursor, secret };
    throw new RefusalError(
      'conflict',
      `An earlier try made the key "${input.name}", and its secret is given only once. If that was lost, revoke the key and make another.`,
    );
  }

  revoke(name: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('revokeApiKey', { ...options, name });
  }
}
