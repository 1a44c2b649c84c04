import { found } from './errors.js';
import type {
  EnvironmentChange,
  SimulatedEnvironment,
  SimulatedPoll,
  SimulatedPopulation,
} from './generated/objects.js';
import { pagesOf } from './mission-pages.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import type { Transport } from './transport.js';

/** An object, or YAML or JSON text that holds one. */
type Definition = object | string;

/** A part that is left out stays as it is. */
export interface EnvironmentEdit {
  description?: string;
  state?: Definition;
  /** An empty text removes it. */
  schema?: Definition;
  /** The revision that was read. If the state has changed since, nothing is done. */
  basedOn?: number;
}

export interface StateChange {
  op: 'set' | 'remove' | 'add' | 'append' | 'expect';
  /** A JSON Pointer. */
  path: string;
  value?: unknown;
}

export interface EnvironmentEvent {
  name: string;
  /** What agents are told. */
  data?: string;
  changes?: StateChange[];
  /** With neither of these two, it happens now. */
  at?: string;
  afterSeconds?: number;
}

/** Each mission's simulated environment and population. */
export class Simulation {
  constructor(private readonly transport: Transport) {}

  /** Null where the mission has none. */
  async environment(id: string, options?: CallOptions): Promise<SimulatedEnvironment | null> {
    const { mission } = await this.transport.query('environment', { id }, options);
    return found(mission, 'mission', id).environment;
  }

  /** Newest first. */
  environmentChanges(id: string, options?: CallOptions): AsyncIterable<EnvironmentChange> {
    return pagesOf(id, (after) => this.transport.query('environmentChanges', { id, after }, options));
  }

  /** Makes or changes it, and wakes nobody. */
  editEnvironment(mission: string, options: EnvironmentEdit & CommandOptions): Promise<Receipt> {
    return this.transport.command('editEnvironment', { ...options, mission });
  }

  /** When it happens, its changes are made, and it wakes the mission. */
  injectEvent(mission: string, options: EnvironmentEvent & CommandOptions): Promise<Receipt> {
    return this.transport.command('injectEvent', { ...options, mission });
  }

  cancelEvent(mission: string, event: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('cancelEvent', { ...options, mission, event });
  }

  /** Null where the mission has none. */
  async population(id: string, options?: CallOptions): Promise<SimulatedPopulation | null> {
    const { mission } = await this.transport.query('population', { id }, options);
    return found(mission, 'mission', id).population;
  }

  /** Surveys and interviews, newest first. Show each one's `label` wherever you show its answers. */
  polls(id: string, options?: CallOptions): AsyncIterable<SimulatedPoll> {
    return pagesOf(id, (after) => this.transport.query('simulatedPolls', { id, after }, options));
  }

  /** Earlier surveys keep their personas. */
  setPopulation(mission: string, population: Definition, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('setPopulation', { ...options, mission, population });
  }

  /** The personas that a definition gives. Nothing is stored. */
  async samplePopulation(population: Definition, options?: CallOptions): Promise<SimulatedPopulation> {
    return (await this.transport.query('samplePopulation', { population }, options)).samplePopulation;
  }
}
