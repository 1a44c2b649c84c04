import { Copies } from './copies.js';
import { Directory } from './directory.js';
import type { BuiltInTeam, Pool, System } from './generated/objects.js';
import { Keys } from './keys.js';
import { Knowledge } from './knowledge.js';
import { Lessons } from './lessons.js';
import { Missions } from './missions.js';
import type { CallOptions, ClientOptions } from './options.js';
import { Protocols } from './protocols.js';
import { Replays } from './replays.js';
import { Schedules } from './schedules.js';
import { Simulation } from './simulation.js';
import { Skills } from './skills.js';
import { Transport } from './transport.js';
import { Whiteboard } from './whiteboard.js';
import { Conversations } from './conversations.js';
import { Webhooks } from './webhooks.js';

/** Talks to one gateway, and sits out its restarts. It holds nothing open, so there is nothing to close. */
export class MusterlogClient {
  readonly missions: Missions;
  readonly copies: Copies;
  readonly schedules: Schedules;
  readonly conversations: Conversations;
  readonly webhooks: Webhooks;
  readonly directory: Directory;
  readonly keys: Keys;
  readonly knowledge: Knowledge;
  readonly lessons: Lessons;
  readonly skills: Skills;
  readonly whiteboard: Whiteboard;
  readonly protocols: Protocols;
  readonly simulation: Simulation;
  readonly replay: Replays;
  readonly #transport: Transport;

  constructor(options: ClientOptions) {
    this.#transport = new Transport(options);
    this.missions = new Missions(this.#transport);
    this.copies = new Copies(this.#transport);
    this.replay = new Replays(this.#transport);
    this.schedules = new Schedules(this.#transport);
    this.conversations = new Conversations(this.#transport);
    this.webhooks = new Webhooks(this.#transport);
    this.directory = new Directory(this.#transport);
    this.keys = new Keys(this.#transport);
    this.knowledge = new Knowledge(this.#transport);
    this.lessons = new Lessons(this.#transport);
    this.skills = new Skills(this.#transport);
    this.whiteboard = new Whiteboard(this.#transport);
    this.protocols = new Protocols(this.#transport);
    this.simulation = new Simulation(this.#transport);
  }

  async system(options?: CallOptions): Promise<System> {
    return (await this.#transport.query('system', {}, options)).system;
  }

  async pools(options?: CallOptions): Promise<Pool[]> {
    return (await this.#transport.query('pools', {}, options)).pools;
  }

  async builtInTeams(options?: CallOptions): Promise<BuiltInTeam[]> {
    return (await this.#transport.query('builtInTeams', {}, options)).builtInTeams;
  }

  /** Any query or mutation of schema.graphql. It is retried with the same variables, and so with the same key. */
  graphql<Data = unknown>(document: string, variables: object = {}, options?: CallOptions): Promise<Data> {
    return this.#transport.graphql(document, variables, options);
  }
}
