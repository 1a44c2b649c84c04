import path from 'node:path';
import {
  commandRisk,
  describeIssues,
  permissionFor,
  type PendingCall,
  type Risk,
  type ToolOutcome,
} from '#domain';
import type { MissionTool } from '../tools/mission/mission-tool.js';
import { outsideTool } from '../tools/outside-tool.js';
import { findTool } from '../tools/toolsets.js';
import type { ClaimedTurn } from './claimed-turn.js';
import { runTool } from './run-tool.js';

function toolOf({ thread }: ClaimedTurn, { call }: PendingCall): MissionTool | undefined {
  if (!thread.profile.tools.some(({ name }) => name === call.name)) return undefined;
  return findTool(call.name) ?? outsideTool(thread, call.name);
}

export function parseArguments(
  tool: Pick<MissionTool, 'schema'>,
  text: string,
): { args: unknown } | { fault: string } {
  try {
    // Models often write null for an argument that they mean to leave out.
    const json: unknown = JSON.parse(text.trim() || '{}', (_key, value: unknown) => value ?? undefined);
    const parsed = tool.schema.safeParse(json);
    return parsed.success ? { args: parsed.data } : { fault: describeIssues(parsed.error).slice(0, 4000) };
  } catch (error) {
    return { fault: `They are not valid JSON: ${error instanceof Error ? error.message : ''}` };
  }
}

/** What rules are matched against: the call's command, its address, or each path that it names or writes. */
function subjectsOf(tool: MissionTool, args: unknown): (string | undefined)[] {
  // An outside tool's arguments can be anything.
  const texts = (...values: unknown[]): string[] =>
    values.flat().filter((value) => typeof value === 'string');
  const { command, url, path: file, output, outputs } = args as Partial<Record<string, unknown>>;
  const paths = texts(file, tool.changesWorkspace && output, tool.changesWorkspace && outputs);
  const subjects = [
    ...texts(command, url),
    ...paths.map((given) => path.posix.normalize(given).replace(/^\/workspace\//, '')),
  ];
  return subjects.length > 0 ? subjects : [undefined];
}

function riskOf({ thread, uses }: ClaimedTurn, tool: MissionTool): Risk {
  return tool.name === 'run_command' ? commandRisk(thread.profile.environment, uses.unsandboxed) : tool.risk;
}

function anotherFailed(turn: ClaimedTurn): boolean {
  return (turn.thread.batch ?? []).some((pending) => {
    const result = pending.result ?? turn.outcomes.find(({ key }) => key === pending.key);
    const output = result?.output.replace(/^evidence: .*\n/, '') ?? '';
    return result !== undefined && (result.isError || (toolOf(turn, pending)?.failed?.(output) ?? false));
  });
}

/** The thread gives up its runner while a person decides. The call is taken up again in a later turn. */
async function askPerson(
  turn: ClaimedTurn,
  { key, call }: PendingCall,
  risk: Risk,
  args: unknown,
): Promise<void> {
  await turn.proceed();
  const { snapshot, thread } = turn;
  const request = {
    call: key,
    tool: call.name,
    arguments: JSON.stringify(args),
    risk,
    snapshot,
    seen: thread.readThrough,
  };
  const asked = await turn.send({ type: 'requestApproval', ...request }, `${key}/approval`);
  await turn.proceed({ kind: 'end', outcome: { kind: asked.ok ? 'approval' : 'aborted' } });
}

/** Validates, authorises and runs one call. Undefined where it has to wait for a later turn. */
async function answer(turn: ClaimedTurn, pending: PendingCall): Promise<ToolOutcome | undefined> {
  const { key, call, ruling } = pending;
  const { tools, rules, safety } = turn.thread.profile;
  const tool = toolOf(turn, pending);
  const refused = (output: string): ToolOutcome => ({
    key,
    output: output.toWellFormed(),
    isError: true,
    mistake: !tool || tool.endsTurn,
  });
  if (!tool)
    return refused(
      `There is no tool named "${call.name}". Your tools are: ${tools.map(({ name }) => name).join(', ')}.`,
    );
  const parsed = parseArguments(tool, call.arguments);
  if ('fault' in parsed)
    return refused(`The arguments of ${tool.name} are wrong, so it did not run.\n${parsed.fault}`);
  if (tool.endsTurn && anotherFailed(turn))
    return refused(
      `${tool.name} was not run, because another call in the same reply failed. Deal with that first.`,
    );

  const action = { tool: tool.name, risk: riskOf(turn, tool), edits: tool.changesWorkspace ?? false };
  const effects = subjectsOf(tool, parsed.args).map((subject) =>
    permissionFor({ ...action, subject }, rules, safety),
  );
  if (effects.includes('deny'))
    return refused('Your permissions forbid this call. Do not try to get the same effect in another way.');
  if (effects.includes('ask') && !ruling)
    return askPerson(turn, pending, action.risk, parsed.args).then(() => undefined);
  if (ruling?.approved === false)
    return refused(`A person refused this call. ${ruling.comment ?? ''}`.trim());

  // An approval is used once, so an approved call is never repeated either.
  const once = tool.unsafeToRepeat === true || ruling !== undefined;
  if (once) {
    await turn.proceed({ kind: 'tool', key });
    // If the acknowledgement was slow, the mission may have been stopped since, or the call written off as unknown.
    await turn.confirm();
  }
  if (!turn.held) return undefined;
  return turn.uses.telemetry.tool(call, () => runTool(turn, tool, pending, parsed.args));
}

/** The next call of the last reply that has no result. Those that end the turn come last. */
export function nextCall(turn: ClaimedTurn): PendingCall | undefined {
  const open = turn.thread.batch?.filter(
    ({ key, result }) => !result && !turn.outcomes.some((outcome) => outcome.key === key),
  );
  return open?.find((pending) => !toolOf(turn, pending)?.endsTurn) ?? open?.[0];
}

export async function toolStep(turn: ClaimedTurn, pending: PendingCall): Promise<void> {
  const outcome = await answer(turn, pending);
  if (!outcome) return;
  turn.outcomes.push(outcome);
  if (toolOf(turn, pending)?.endsTurn && !outcome.isError)
    await turn.proceed({ kind: 'end', outcome: { kind: 'handedIn' } });
  else if (turn.thread.batch?.some(({ key, started }) => key === pending.key && started))
    await turn.proceed();
}
