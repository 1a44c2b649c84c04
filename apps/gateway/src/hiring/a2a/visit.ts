import type { MusterlogClient } from '#client';
import type { Web } from '#core';
import type { Shelves } from '#credentials';
import type { Caller } from '../../access/caller.js';
import type { Place } from './card.js';
import type { PushDeliveries } from './push-deliveries.js';

/** What it takes to read a mission as a task. */
export interface Reader {
  /** With the caller's token. */
  client: MusterlogClient;
  shelves: Shelves;
  /** Where the caller reaches the gateway. */
  url: string;
  signal: AbortSignal;
}

/** One request to one team. Nothing outlives it. */
export interface Visit extends Reader, Place {
  caller: Caller;
  token: string;
  deliveries: PushDeliveries;
  web: Web;
}
