import { liveThreads, loadDirectory, WorkspaceError, type Workspace } from '#core';
import { digest, Refusal, type PendingCall, type ToolOutcome } from '#domain';
import type { MissionTool, MissionToolContext } from '../tools/mission/mission-tool.js';
import { MAX_TOOL_OUTPUT, ToolError } from '../tools/tool.js';
import type { ClaimedTurn } from './claimed-turn.js';

type Result = Pick<ToolOutcome, 'output' | 'isError' | 'mistake'>;

function contextFor(
  turn: ClaimedTurn,
  key: string,
  workspace: Workspace,
  signal: AbortSignal,
): MissionToolContext {
  const { missionId, thread, uses } = turn;
  return {
    missionId,
    thread,
    workspace,
    signal,
    workspaces: uses.workspaces,
    models: uses.models,
    unsandboxed: uses.unsandboxed,
    mission: () => turn.mission(),
    liveThreads: (mission) => liveThreads(mission, uses.aggregates, uses.signals),
    snapshot: (keep) => turn.store(keep),
    directory: () => loadDirectory(uses.aggregates),
    async changeDirectory(change) {
      const result = await turn.changeDirectory(change, key);
      if (!result.ok) throw result.refusal;
      return result.subject.id ?? '';
    },
    async send(command) {
      const stamped = { ...command, seen: thread.readThrough };
      const result = await turn.send(stamped, key);
      if (!result.ok) throw result.refusal;
      return result;
    },
  };
}

/** Any other error is a fault of the machine, and ends this runner's try at the turn. */
function refusalOf(error: unknown, tool: MissionTool): Result {
  if (!(error instanceof ToolError || error instanceof WorkspaceError || error instanceof Refusal))
    throw error;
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

/** Runs a call that is valid and allowed: under the step's time limit, with its output capped and its files stored. */
export async function runTool(
  turn: ClaimedTurn,
  tool: MissionTool,
  { key }: PendingCall,
  args: unknown,
): Promise<ToolOutcome> {
  const seconds = turn.thread.limits.stepTimeoutSeconds;
  const timeout = AbortSignal.timeout(seconds * 1000);
  const workspace = await turn.workspace();
  const context = contextFor(turn, key, workspace, AbortSignal.any([turn.signal, timeout]));
  const result = await tool.run(args, context).then(
    (output): Result => ({ output, isError: false }),
    (error: unknown) => refusalOf(error, tool),
  );
  const outcome = { ...result, key, output: capped(result.output) };
  if (timeout.aborted && !tool.endsTurn)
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
