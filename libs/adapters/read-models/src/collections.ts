import { Schema, type Connection, type ConnectOptions, type mongo } from 'mongoose';
import { digest } from '#domain';
import type { Documents, SharedDocuments } from './documents.js';

const LAYOUT = 4;
const ANY_LAYOUT = /^read_[0-9a-f]{12}_/;

type Name = keyof Documents;
const IN_MISSION = { mission: 1, order: 1 } as const;

const INDEXES: Record<Name, Record<string, 1>[]> = {
  missions: [
    { order: 1 },
    { status: 1, order: 1 },
    { schedule: 1, order: 1 },
    { teamId: 1, order: 1 },
    { endedAt: 1 },
  ],
  tasks: [{ mission: 1, cycle: 1, order: 1 }],
  reviews: [IN_MISSION],
  requests: [{ open: 1, ...IN_MISSION }],
  results: [IN_MISSION],
  threads: [IN_MISSION, { lessons: 1, order: 1 }],
  messages: [IN_MISSION],
  entries: [IN_MISSION, { mission: 1, agents: 1, order: 1 }],
  charges: [{ at: 1 }],
  schedules: [{ order: 1 }],
  directory: [],
  lessons: [{ order: 1 }, { scopeKind: 1, scopeId: 1, order: 1 }, { missions: 1, order: 1 }],
  skills: [{ order: 1 }],
  proposals: [{ order: 1 }],
  notes: [IN_MISSION],
  files: [{ owner: 1, order: 1 }],
  sources: [IN_MISSION],
  protocols: [{ order: 1 }],
  polls: [IN_MISSION],
  worldChanges: [IN_MISSION],
  commits: [
    { owner: 1, _id: 1 },
    { owner: 1, 'aggregate.id': 1, version: 1 },
  ],
  positions: [],
  heads: [],
  parked: [],
};

export function connectionOptions(uri: string | undefined): ConnectOptions & { uri: string } {
  if (uri === undefined) throw new Error('MONGODB_URI is not set.');
  return {
    uri,
    serverSelectionTimeoutMS: 5000,
    ignoreUndefined: true,
    autoIndex: false,
    autoCreate: false,
    bufferCommands: false,
  };
}

/** The key of something that a mission has. No part holds a slash. */
export const keyOf = (...parts: (string | number)[]): string => parts.join('/');

export const FIRST_GENERATION = '';
export const COLLECTION_NAMES = Object.keys(INDEXES) as Name[];
const SHARED: string[] = ['projectors', 'control'] satisfies (keyof SharedDocuments)[];

/**
 * One generation of read models. Its collections are named after the log and the layout, so documents from
 * another log or release are never read or built upon. Each replay makes a further generation of those.
 */
export class Collections {
  readonly prefix: string;
  readonly db: mongo.Db;
  private readonly opened = new Map<string, mongo.Collection<never>>();

  /** Only a reader changes `generation`, to follow the live one. */
  constructor(
    readonly connection: Connection,
    private readonly logId: string,
    public generation = FIRST_GENERATION,
  ) {
    this.prefix = `read_${digest(12, logId, String(LAYOUT))}_`;
    this.db = connection.getClient().db(connection.name);
  }

  in(generation: string): Collections {
    return new Collections(this.connection, this.logId, generation);
  }

  of<Named extends Name>(name: Named): mongo.Collection<Documents[Named]> {
    return this.open(this.nameOf(name));
  }

  shared<Named extends keyof SharedDocuments>(name: Named): mongo.Collection<SharedDocuments[Named]> {
    return this.open(this.prefix + name);
  }

  async createIndexes(): Promise<void> {
    const create = async (name: Name): Promise<void> => {
      // The documents' types are their definition. They come from the log alone, so nothing is cast or validated.
      const schema = new Schema<unknown>({ _id: Schema.Types.Mixed }, { strict: false, versionKey: false });
      for (const fields of INDEXES[name]) schema.index(fields);
      const collection = this.nameOf(name);
      const model = this.connection.model(collection, schema, collection, { overwriteModels: true });
      this.connection.deleteModel(collection);
      await model.createCollection();
      await model.createIndexes();
    };
    await Promise.all(COLLECTION_NAMES.map(create));
  }

  async dropOtherLayouts(): Promise<void> {
    for (const name of await this.names())
      if (ANY_LAYOUT.test(name) && !name.startsWith(this.prefix)) await this.db.dropCollection(name);
  }

  /** `wanted` is asked after the listing, so that a generation which begins meanwhile is safe. */
  async dropGenerationsBut(wanted: () => Promise<string[]>): Promise<void> {
    const names = (await this.names()).filter((name) => name.startsWith(this.prefix));
    const kept = await wanted();
    for (const name of names) {
      const [model = '', generation = FIRST_GENERATION] = name.slice(this.prefix.length).split('_').reverse();
      if (!SHARED.includes(model) && !kept.includes(generation)) await this.db.dropCollection(name);
    }
  }

  private open<Document extends mongo.Document>(name: string): mongo.Collection<Document> {
    const collection = this.opened.get(name) ?? this.db.collection<never>(name);
    this.opened.set(name, collection);
    return collection as unknown as mongo.Collection<Document>;
  }

  private nameOf(name: Name): string {
    return this.prefix + (this.generation === FIRST_GENERATION ? name : `${this.generation}_${name}`);
  }

  private async names(): Promise<string[]> {
    return (await this.db.listCollections({}, { nameOnly: true }).toArray()).map(({ name }) => name);
  }
}
