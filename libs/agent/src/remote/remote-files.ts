import path from 'node:path';
import {
  RemoteError,
  WebError,
  WorkspaceError,
  type RemoteAgent,
  type RemoteFile,
  type RemoteMessage,
} from '#core';
import { permissionFor, seatOf, shorten, spawnChainOf, taskOf } from '#domain';
import type { MissionToolContext } from '../tools/mission/mission-tool.js';

const MIB = 2 ** 20;
const SENT = { files: 50, mib: 10 };
const TAKEN = { files: 200, mib: 50 };

/** The member's settings hold for these files as if it had read or written them itself. Nobody can be asked. */
async function permitted(context: MissionToolContext, tool: 'read_file' | 'write_file') {
  const mission = await context.mission();
  const { rules, safety } = context.thread.profile;
  const edits = tool === 'write_file';
  const given = spawnChainOf(mission, seatOf(mission, context.thread.id)).every(
    ({ tools, modes }) => (tools?.includes(tool) ?? true) && (modes.work || !edits),
  );
  return (subject: string): boolean =>
    given &&
    permissionFor({ tool, risk: edits ? 'medium' : 'low', edits, subject }, rules, safety) === 'allow';
}

/** `a.txt` is not named by `data.txt`, by `docs/a.txt` or by `a.txt.bak`. */
function names(brief: string, file: string): boolean {
  if (!brief.includes(file)) return false;
  const before = String.raw`(?<![\w./-])(?:\./|/workspace/)?`;
  return new RegExp(String.raw`${before}${RegExp.escape(file)}(?![\w/-]|\.\w)`).test(brief);
}

/** Only the files that the brief names leave the stack. */
export async function filesToSend(context: MissionToolContext): Promise<RemoteMessage['files']> {
  const { workspaces, missionId, thread } = context;
  const mission = await context.mission();
  const brief = seatOf(mission, thread.id).brief ?? taskOf(mission, thread.profile.task).brief;
  const mayRead = await permitted(context, 'read_file');
  const all = await workspaces.filesIn(missionId, thread.snapshot);
  const named = all.filter((file) => names(brief, file) && mayRead(file));
  const files: RemoteMessage['files'] = [];
  let bytes = 0;
  for (const file of named) {
    const content = (await workspaces.fileIn(missionId, thread.snapshot, file)) ?? new Uint8Array();
    if (named.length > SENT.files || (bytes += content.length) > SENT.mib * MIB)
      throw new RemoteError('refused', `A brief may name ${SENT.files} files, of ${SENT.mib} MiB in all.`);
    files.push({ path: file, content });
  }
  return files;
}

async function contentOf(file: RemoteFile, agent: RemoteAgent, { web, signal }: MissionToolContext) {
  if ('content' in file) return file.content;
  return (await agent.download(file.url, signal)) ?? (await web.fetch(file.url, { signal })).content;
}

/** Writes what the agent made into the workspace, and gives a line for each file that was left out. */
export async function takeFiles(
  files: RemoteFile[],
  agent: RemoteAgent,
  context: MissionToolContext,
): Promise<string[]> {
  const tooMuch = new RemoteError(
    'refused',
    `A result may have ${TAKEN.files} files, of ${TAKEN.mib} MiB in all.`,
  );
  if (files.length > TAKEN.files) throw tooMuch;
  const mayWrite = await permitted(context, 'write_file');
  const faults: string[] = [];
  const leaveOut = (file: string, why: string): void =>
    void faults.push(`${JSON.stringify(shorten(file, 100))} was left out: ${shorten(why, 200)}`);

  // All are fetched before any is written, so that a result past the limit leaves nothing behind.
  const fetched = new Map<string, Uint8Array>();
  let bytes = 0;
  for (const file of files) {
    const place = path.posix.normalize(file.path.replaceAll('\\', '/'));
    if (/^(\/|[a-z]:|\.\.(\/|$))|\p{Cc}/iu.test(place))
      leaveOut(file.path, 'it is no path inside the workspace.');
    else if (!mayWrite(place)) leaveOut(place, "the member's permissions do not let it write there.");
    else {
      const content = await contentOf(file, agent, context).catch((error: unknown) => {
        if (!(error instanceof WebError)) throw error;
        leaveOut(place, error.message);
      });
      if (content) fetched.set(place, content);
      if ((bytes += content?.length ?? 0) > TAKEN.mib * MIB) throw tooMuch;
    }
  }
  for (const [place, content] of fetched) {
    await context.workspace.writeFile(place, content).catch((error: unknown) => {
      if (!(error instanceof WorkspaceError)) throw error;
      leaveOut(place, error.message);
    });
  }
  if (fetched.size > 0) await context.snapshot();
  return faults;
}
