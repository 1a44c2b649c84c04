import { randomBytes } from 'node:crypto';
import { CommandHandler, type EventLog } from '#core';
import {
  KEYS,
  keysDecider,
  keyStatus,
  type ApiKey,
  type KeyCommand,
  type KeyEvent,
  type Keys,
} from '#domain';
import { ApiError } from '../api-error.js';
import { hashOf, turnAway, type Identity } from './identity.js';

/** By this, scanners and Musterlog's own masking know a key. */
export const KEY_PREFIX = 'mlk_';

export const mintSecret = (): string => KEY_PREFIX + randomBytes(32).toString('hex');

function checkInForce(key: ApiKey | undefined): asserts key is ApiKey {
  if (!key) turnAway('There is no such key.');
  const status = keyStatus(key, Date.now());
  if (status !== 'active')
    turnAway(`The key "${key.name}" has ${status === 'revoked' ? 'been ' : ''}${status}.`);
}

/** Asks the log at every use, so that no gateway honours a key whose revocation has been acknowledged. */
export class KeyStore {
  readonly handler: CommandHandler<Keys, KeyCommand, KeyEvent>;
  private reading: Promise<unknown> = Promise.resolve();
  private next?: Promise<Keys>;

  constructor(log: EventLog) {
    this.handler = new CommandHandler(log, keysDecider);
  }

  /** All who ask while one read is on its way share the next. */
  current(): Promise<Keys> {
    const read = (): Promise<Keys> => {
      this.next = undefined;
      const keys = this.handler.load(KEYS).then(
        (found) => found ?? new Map<string, ApiKey>(),
        () => {
          throw new ApiError(
            'UNAVAILABLE',
            'NATS does not answer, so no key can be checked. Try again in a moment.',
          );
        },
      );
      this.reading = keys;
      return keys;
    };
    return (this.next ??= this.reading.then(read, read));
  }

  async identify(secret: string): Promise<Identity> {
    const hash = hashOf(secret);
    const key = (await this.current()).values().find((one) => one.hash === hash);
    checkInForce(key);
    const { name, role, teams, agent } = key;
    return {
      id: `key:${name}`,
      role,
      teams,
      agent,
      confirm: async () => checkInForce((await this.current()).get(name)),
    };
  }
}
