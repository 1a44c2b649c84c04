import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import type { Blobs, BusSettings } from '#core';
import { textOf, type Line } from './log-file.ts';

/** Writes a stack's whole log into a folder, for `add.ts` to choose from. */
export async function saveLog(folder: string, settings: BusSettings, blobs: Blobs) {
  const connection = await connect(settings.connection);
  const { streams } = await jetstreamManager(connection);
  const lines: Line[] = [];
  for (
    let next, seq = 1;
    (next = await streams.getMessage('MUSTERLOG_LOG', { seq, next_by_subj: 'log.*.*.*.*.*' }));
    seq = next.seq + 1
  ) {
    const [owner, text] = [next.subject.split('.')[3], next.string()];
    const hash = /,"eventsBlob":"(\w{64})"}$/.exec(text)?.[1];
    const blob = hash && (await blobs.get(owner, hash));
    if (blob) lines.push({ head: 'blob', owner, text: Buffer.from(blob).toString() });
    lines.push({ head: next.subject, owner, text });
  }
  await connection.close();
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, `${randomUUID()}.txt`), textOf(lines));
}
