import {
  changeDirectory,
  liveThreads,
  loadDirectory,
  MemoryDown,
  WorkspaceError,
  type Workspace,
} from '#core';
import {
  digest,
  KNOWLEDGE_FOLDER,
  missionRef,
  Refusal,
  rightsOf,
  type PendingCall,
  type ToolImage,
  type ToolOutcome,
} from '#domain';
import type { MissionTool, MissionToolContext } from '../tools/mission/mission-tool.js';
import { MAX_TOOL_OUTPUT, ToolError } from '../tools/tool.js';
import type { ClaimedTurn } from './claimed-turn.js';
import { maskedOutput, unmasked } from './tool-secrets.js';
import { TimeLimit } from './time-limit.js';

type Result = Pick<ToolOutcome, 'output' | 'isError' | 'mistake'>;

function contextFor(
  turn: ClaimedTurn,
  key: string,
  workspace: Workspace,
  signal: AbortSignal,
  images: ToolImage[],
): MissionToolContext {
  const { missionId, thread, uses } = turn;
  return {
    ...uses.services,
    key,
    aggregates: uses.aggregates,
    missionId,
    thread,
    workspace,
    signal,
    workspaces: uses.workspaces,
    models: uses.models,
    unsandboxed: uses.unsandboxed,
    commandSeconds: thread.limits.commandTimeoutSeconds,
    acceptsImages: uses.models.profile(thread.profile.model).acceptsImages,
    async showImage(png) {
      const header = new DataView(png.buffer, png.byteOffset);
      const hash = await uses.services.blobs.put(missionId, png);
      images.push({ hash, width: header.getUint32(16), height: header.getUint32(20) });
    },
    mission: () => turn.mission(),
    liveThreads: (mission) => liveThreads(mission, uses.aggregates, uses.signals),
    snapshot: (keep) => turn.store(keep),
    directory: () => loadDirectory(uses.aggregates),
    async changeDirectory(change) {
      const rights = rightsOf(await turn.mission(), thread.id);
      const result = await changeDirectory(
        uses.aggregates,
        { ...change, rights },
        await turn.envelopeFor(key),
      );
      if (!result.ok) throw result.refusal;
      return result.subject.id ?? '';
    },
    async execute(handler, ref, command) {
      const result = await handler.execute(ref, command, await turn.envelopeFor(key));
      if (!result.ok) throw result.refusal;
      return result;
    },
    async send(command) {
      const stamped = { ...command, seen: thread.readThrough };
      const result = await turn.send(stamped, key);
      if (!result.ok) throw result.refusal;
      return result;
    },
  };
}

const REFUSALS = [ToolError, WorkspaceError, Refusal, MemoryDown];

/** Any other error is a fault of the machine, and ends this runner's try at the turn. */
function refusalOf(error: unknown, tool: MissionTool): Result {
  if (!(error instanceof Error && REFUSALS.some((kind) => error instanceof kind))) throw error;
  const blameless = error instanceof Refusal && error.code === 'unread';
  return { output: error.message, isError: true, mistake: tool.endsTurn && !blameless };
}

function capped(output: string): string {
  const cut = output.length - MAX_TOOL_OUTPUT;
  const half = MAX_TOOL_OUTPUT / 2;
  return (
    cut > 0 ? `${output.slice(0, half)}\n[… ${cut} characters cut …]\n${output.slice(-half)}` : output
  ).toWellFormed();
}

/** A Verifier's workspace is never stored. What matters is whether it still holds the submitted files. */
async function asEvidence(
  turn: ClaimedTurn,
  tool: MissionTool,
  workspace: Workspace,
  outcome: ToolOutcome,
): Promise<ToolOutcome> {
  if (!tool.evidence) return outcome;
  const earlier = turn.outcomes.findLast(({ tampered }) => tampered)?.tampered ?? turn.thread.tampered;
  const touched =
    tool.changesWorkspace && earlier.length === 0 ? (await workspace.touchedFiles()).slice(0, 20) : [];
  const changed = [...earlier, ...touched].join(', ');
  const failure = outcome.isError ? 'the call failed' : undefined;
  const flaw = changed ? `it was gathered after you changed the submitted ${changed}` : failure;
  // A model cannot work this id out, so it cannot cite a result that it has not been shown.
  const id = `ev-${digest(6, turn.missionId, turn.thread.id, outcome.key)}`;
  const warning = changed ? `\n[This result cannot support a pass: ${flaw ?? ''}.]` : '';
  return {
    ...outcome,
    output: `evidence: ${id}\n${outcome.output}${warning}`,
    evidence: { id, kind: tool.evidence, flaw },
    tampered: touched.length > 0 ? touched : undefined,
  };
}

/** A command can read the knowledge files too, or whatever the network holds. */
async function noteExposure(
  turn: ClaimedTurn,
  tool: MissionTool,
  given: string,
  { output, isError }: Result,
): Promise<void> {
  const { environment } = turn.thread.profile;
  const online = tool.name === 'run_command' && environment.allowedHosts.length > 0;
  const touched = tool.evidence !== undefined && (given + output).includes(KNOWLEDGE_FOLDER);
  // An outside tool's error is its own text too.
  if (!((tool.readsOutside && (!isError || output.includes('<untrusted>'))) || online || touched)) return;
  if (!turn.uses.aggregates.missions.peek(missionRef(turn.missionId))?.exposed)
    await turn.send({ type: 'readOutsideText', seen: turn.thread.readThrough });
}

/** Runs a call that is valid and allowed: under the step's time limit, with its output masked and capped and its files stored. */
export async function runTool(
  turn: ClaimedTurn,
  tool: MissionTool,
  { key, call }: PendingCall,
  args: unknown,
): Promise<ToolOutcome> {
  const { stepTimeoutSeconds, commandTimeoutSeconds = 0 } = turn.thread.limits;
  // A command's own limit comes first, with time left for the setup before it.
  const seconds = stepTimeoutSeconds + (tool.name === 'run_command' ? commandTimeoutSeconds : 0);
  const images: ToolImage[] = [];
  const workspace = await turn.workspace();
  const limit = new TimeLimit(turn.signal, seconds);
  const context = contextFor(turn, key, workspace, limit.signal, images);
  const { secrets } = turn.uses;
  const result = await unmasked(tool.name, args, workspace, secrets)
    .then((whole) => tool.run(whole, context))
    .then(
      (output): Result => ({ output, isError: false }),
      (error: unknown) => refusalOf(error, tool),
    )
    .finally(limit.end);
  await noteExposure(turn, tool, call.arguments, result);
  const outcome = {
    ...result,
    key,
    output: capped(maskedOutput(result.output, secrets)),
    images: images.length > 0 ? images : undefined,
  };
  if (limit.reached && !tool.endsTurn)
    outcome.output += `\n[A step may take ${seconds} seconds in this team, and this one reached that limit.]`;
  if (turn.thread.profile.role === 'verifier') return asEvidence(turn, tool, workspace, outcome);

  if (tool.changesWorkspace) {
    await turn.confirm();
    await turn.store().catch((error: unknown) => {
      Object.assign(outcome, {
        isError: true,
        output: `${outcome.output}\n[The workspace was not saved: ${refusalOf(error, tool).output}]`,
      });
    });
  }
  return { ...outcome, snapshot: turn.storedSnapshot };
}
