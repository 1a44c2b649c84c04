import { readFile } from 'node:fs/promises';
import {
  MusterlogError,
  RefusalError,
  type Knowledge,
  type KnowledgeFile,
  type KnowledgeOwner,
  type MusterlogClient,
  type Receipt,
} from '#client';
import { explain, UsageError } from '../failures.js';
import { documentName, fileFault } from '../input/files.js';
import type { Output } from '../output.js';
import { count, hanging, lines, oneLine } from '../text/layout.js';

/** A file that was turned down unread has no more than this. */
export type Unstored = Pick<KnowledgeFile, 'name' | 'problem'> & { status: 'failed' };

export function describeState({ status, progress, passages }: KnowledgeFile): string {
  if (status === 'failed') return 'failed';
  if (status === 'ready') return `ready, ${count(passages, 'passage')}`;
  return `${status}, ${Math.floor(progress * 10) * 10}%`;
}

export const describeProblem = ({ name, problem }: Unstored | KnowledgeFile): string =>
  hanging(`${oneLine(name)}: `, problem ?? '');

/** Uploads files for one owner, and follows their reading on stderr. */
export class Ingestion {
  private readonly ids: string[] = [];
  private readonly told = new Set<string>();
  private owner?: KnowledgeOwner;

  constructor(
    private readonly out: Output,
    private readonly knowledge: Knowledge,
    private readonly to: KnowledgeOwner | { start: string },
  ) {}

  /** Gives the file back if the gateway turns it down. */
  async upload(file: string): Promise<Unstored | undefined> {
    const name = documentName(file);
    this.out.note(`${oneLine(name)}: uploading`);
    const content = await readFile(file).catch(fileFault(file));
    try {
      const { id, owner } = await this.knowledge.add(this.to, name, content);
      this.owner = owner;
      this.ids.push(id);
      return undefined;
    } catch (error) {
      if (!(error instanceof MusterlogError) || explain(error).code !== 'usage') throw error;
      return { name, status: 'failed', problem: error.message.replace(`${name}: `, '') };
    }
  }

  /** Gives the uploaded files once they are as far as the caller needs. That last state is the caller's to tell. */
  async follow(isEnough: (files: KnowledgeFile[]) => boolean): Promise<KnowledgeFile[]> {
    if (!this.owner) return [];
    const looks = this.knowledge.watch(this.owner, this.ids);
    for (;;) {
      const { value: files } = await looks.next();
      const isLast = isEnough(files);
      for (const file of files) {
        if (!isLast) this.tell(file, describeState(file));
        for (const warning of file.warnings) this.tell(file, `warning: ${warning}`);
      }
      if (isLast) return files;
    }
  }

  /** Each thing once. */
  tell({ name }: KnowledgeFile, news: string): void {
    const line = oneLine(`${name}: ${news}`);
    if (!this.told.has(line)) this.out.note(line);
    this.told.add(line);
  }

  /** Takes back the files of a mission that never started, so that none is embedded or joins a second try. */
  async discard({ missions }: MusterlogClient): Promise<void> {
    const { owner } = this;
    if (!owner || !('mission' in owner)) return;
    const isUnstarted = await missions.get(owner.mission).then(
      () => false,
      (error: unknown) => explain(error).code === 'notFound',
    );
    if (isUnstarted) await Promise.allSettled(this.ids.map((id) => this.knowledge.remove(owner, id)));
  }
}

/** Starts a mission only once each of its files has been read. `key` is the start's idempotency key. */
export async function startWithFiles(
  out: Output,
  client: MusterlogClient,
  { files, key }: { files: string[]; key: string },
  start: () => Promise<Receipt>,
): Promise<Receipt> {
  const ingestion = new Ingestion(out, client.knowledge, { start: key });
  const refusal = (failed: (Unstored | KnowledgeFile)[]) =>
    new UsageError(lines(...failed.map(describeProblem), 'The mission was not started.'));
  const hasFailed = ({ status }: KnowledgeFile) => status === 'failed';
  try {
    for (const file of files) {
      const unstored = await ingestion.upload(file);
      if (unstored) throw refusal([unstored]);
    }
    const read = await ingestion.follow(
      (all) => all.some(hasFailed) || all.every(({ status }) => status !== 'reading'),
    );
    if (read.some(hasFailed)) throw refusal(read.filter(hasFailed));
    for (const file of read) ingestion.tell(file, describeState(file));
    return await start();
  } catch (error) {
    if (error instanceof RefusalError || explain(error).code === 'usage') await ingestion.discard(client);
    throw error;
  }
}
