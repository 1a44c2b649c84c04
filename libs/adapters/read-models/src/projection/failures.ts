import { mongo } from 'mongoose';
import { LogOutage } from './folds.js';

/** Another writer has moved a position, or the generation was dropped or replaced. */
export class Overtaken extends Error {}

/** MongoDB's codes for a document that it will never take: a bad value, name or encoding, too deep, or too large. */
const REFUSED_DOCUMENT = [2, 15, 22, 52, 56, 57, 388, 10_334, 17_419];

/** Whether the same commits would fail in the same way again, however healthy the servers. */
export function blamesTheCommit(error: unknown): boolean {
  if (error instanceof mongo.MongoError) return REFUSED_DOCUMENT.includes(Number(error.code));
  const lostConnection = error instanceof Error && error.name.startsWith('Mongo');
  return !(lostConnection || error instanceof Overtaken || error instanceof LogOutage);
}

export const isDuplicate = (error: unknown): boolean =>
  error instanceof mongo.MongoError && error.code === 11_000;
