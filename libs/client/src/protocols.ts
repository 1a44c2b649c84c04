import { found } from './errors.js';
import type { Protocol } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import type { Transport } from './transport.js';

/** The ways of working that a Leader chooses from. */
export class Protocols {
  constructor(private readonly transport: Transport) {}

  /** The built-in ones, then the users' own. */
  async list(options?: CallOptions): Promise<Protocol[]> {
    return (await this.transport.query('protocols', {}, options)).protocols;
  }

  async get(name: string, options?: CallOptions): Promise<Protocol> {
    const wanted = name.trim().toLowerCase();
    return found((await this.list(options)).find((one) => one.name === wanted) ?? null, 'protocol', name);
  }

  /** Takes YAML or JSON, in place of your own of that name. The receipt's id is the name. */
  save(yaml: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('saveProtocol', { ...options, yaml });
  }

  /** Missions that have begun keep it. */
  delete(name: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('deleteProtocol', { ...options, name });
  }
}
