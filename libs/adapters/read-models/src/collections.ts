import { Schema, type Connection, type ConnectOptions, type mongo } from 'mongoose';
import { digest } from '#domain';
import type { Documents } from './documents.js';

const LAYOUT = 3;
const ANY_GENERATION = /^read_[0-9a-f]{12}_/;

type Name = keyof Documents;
const IN_MISSION = { mission: 1, order: 1 } as const;

const INDEXES: Record<Name, Record<string, 1>[]> = {
  missions: [{ order: 1 }, { status: 1, order: 1 }, { schedule: 1, order: 1 }, { teamId: 1, order: 1 }],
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
    { owner: 1, 'aggregate.id': 1, _id: 1 },
  ],
  positions: [],
  projectors: [],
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

/**
 * One generation of read models. Its collections are named after the log and the layout, so documents from
 * another log or release are never read or built upon.
 */
export class Collections {
  private readonly prefix: string;
  private readonly models = new Map<Name, { createIndexes(): Promise<void> }>();

  constructor(
    readonly connection: Connection,
    logId: string,
  ) {
    this.prefix = `read_${digest(12, logId, String(LAYOUT))}_`;
    for (const name of Object.keys(INDEXES) as Name[]) {
      // The documents' types are their definition. They come from the log alone, so nothing is cast or validated.
      const schema = new Schema<unknown>({ _id: Schema.Types.Mixed }, { strict: false, versionKey: false });
      for (const fields of INDEXES[name]) schema.index(fields);
      const collection = this.prefix + name;
      this.models.set(name, connection.model(collection, schema, collection, { overwriteModels: true }));
    }
  }

  of<Named extends Name>(name: Named): mongo.Collection<Documents[Named]> {
    return this.connection
      .getClient()
      .db(this.connection.name)
      .collection(this.prefix + name);
  }

  async createIndexes(): Promise<void> {
    await Promise.all(this.models.values().map((model) => model.createIndexes()));
  }

  async dropOtherGenerations(): Promise<void> {
    for (const { name } of await this.connection.listCollections()) {
      if (ANY_GENERATION.test(name) && !name.startsWith(this.prefix))
        await this.connection.dropCollection(name);
    }
  }
}
