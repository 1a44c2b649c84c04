import { loanKey, NOTHING, ownsTurn, planCall, quoteCall, sum } from '../../index.js';
import { honestCalls, waywardCalls } from './agents.fixture.js';

const TERMS = { contextWindow: 100_000, maxOutputTokens: 2000, rates: { input: 1, output: 5 } };
const FAILURES = ['quota', 'configuration', 'unavailable', 'rateLimit', 'overflow', 'timeout', 'rejected'];
const GOES_ON = ['prompt', 'spawn', 'abort', 'kill', 'decideTask'];

/** One step of the agent loop. A runner acts on its own view of the thread, however stale that is. */
export function step(world, runner, dice?) {
  const { view } = runner;
  const pending = view.batch?.find(({ result }) => !result);
  const turn = new Step(world, runner, dice);
  if (view.call) turn.callModel();
  else if (pending) turn.runTool(pending);
  else if (view.toMerge.length > 0)
    turn.commit({
      type: 'recordMerge',
      snapshot: world.newSnapshot(),
      merged: view.toMerge.length,
      conflicts: [],
    });
  else turn.reserve();
}

class Step {
  constructor(
    readonly world,
    readonly runner,
    readonly dice,
  ) {}

  get view() {
    return this.runner.view;
  }

  commit(command) {
    const { world, runner } = this;
    const { id, epoch } = this.view;
    const { refusal } = world.toThread(id, { ...command, epoch });
    if (refusal && refusal.code !== 'fenced') throw refusal;
    if (!refusal) runner.view = world.threads.get(id).state;
    const held = !refusal && ownsTurn(runner.view, epoch);
    if (!held) world.runners = world.runners.filter((other) => other !== runner);
    return held;
  }

  proceed(next?, ...outcomes) {
    return this.commit({ type: 'proceed', outcomes, next });
  }

  send(command, key?) {
    const { id, profile, readThrough } = this.view;
    const actor = { kind: 'agent', id: profile.agent, thread: id };
    return this.world.toMission({ ...command, seen: readThrough }, actor, key && `${id}/${key}`);
  }

  reserve() {
    const loan = () => this.world.mission.loans.get(loanKey(this.view.id, this.view.turnNumber));
    if (loan() && !this.proceed({ kind: 'call', terms: TERMS, loan: loan(), lower: false })) return;
    if (this.view.call ?? this.view.toMerge[0]) return;
    const quote = quoteCall(planCall(this.view, TERMS), TERMS);
    const { refusal } = this.send({
      type: 'borrow',
      turn: this.view.turnNumber,
      used: this.view.turn.spent,
      quote,
    });
    if (refusal) this.proceed({ kind: 'end', outcome: { kind: 'short', quote } });
    else this.proceed({ kind: 'call', terms: TERMS, loan: loan() ?? NOTHING, lower: true });
  }

  callModel() {
    const { world, view, dice } = this;
    if (dice?.percent(4)) {
      const failure = { kind: dice.pick(FAILURES), message: 'It failed.' };
      return this.commit({ type: 'recordFailure', failure, mayBeBilled: dice.percent(50) });
    }
    const share = dice?.pick([0.2, 0.5, 1]) ?? 0.2;
    const tokens = Math.floor(view.call.reserved.tokens * share);
    const microUsd = Math.floor(view.call.reserved.microUsd * share);
    world.bill = sum(world.bill, { tokens, microUsd });
    const settlement = { usage: { inputTokens: tokens, outputTokens: 0 }, microUsd, estimated: true };
    if (view.call.kind === 'summary') return this.commit({ type: 'compact', text: 'Summary', settlement });

    const calls = dice?.percent(35) ? waywardCalls(world, view, dice) : honestCalls(world, view, dice);
    const toolCalls = calls.map((call, index) => ({
      id: `c${index}`,
      name: call.type,
      arguments: JSON.stringify(call),
    }));
    const end = dice?.percent(3) ? dice.pick(['truncated', 'invalid', 'refused']) : 'complete';
    this.commit({ type: 'recordReply', reply: { text: 'Text', thinking: '', toolCalls, end }, settlement });
  }

  runTool({ key, call, started, ruling }) {
    const { world, view } = this;
    const outcome = { key, output: 'ok', isError: false };
    if (call.name === 'look' || call.name === 'tamper') {
      const flaw = call.name === 'tamper' ? 'it changed the files' : undefined;
      return this.proceed(undefined, {
        ...outcome,
        evidence: { id: `${view.id}/${key}`, kind: 'read', flaw },
      });
    }
    if (call.name === 'risky' && !ruling) {
      const request = { call: key, tool: call.name, arguments: call.arguments, risk: 'critical' };
      const { refusal } = this.send(
        { type: 'requestApproval', ...request, snapshot: view.snapshot },
        `${key}/approval`,
      );
      return this.proceed({ kind: 'end', outcome: { kind: refusal ? 'aborted' : 'approval' } });
    }
    if (ruling?.approved === false) return this.proceed(undefined, { ...outcome, isError: true });
    if (call.name === 'risky' || call.name === 'edit') {
      if (!started) return this.proceed({ kind: 'tool', key });
      if (world.effects.has(`${view.id}/${key}`)) throw new Error('G5: an unsafe tool ran twice');
      world.effects.add(`${view.id}/${key}`);
      const edits = ['worker', 'helper'].includes(view.profile.role);
      return this.proceed(undefined, { ...outcome, snapshot: edits ? world.newSnapshot() : undefined });
    }
    const { refusal } = this.send(
      { snapshot: view.snapshot, gathered: view.evidence, ...JSON.parse(call.arguments) },
      key,
    );
    // The runner may die between the mission's commit and the thread's.
    if (this.dice?.percent(3))
      return void (world.runners = world.runners.filter((other) => other !== this.runner));
    const endsTurn = !GOES_ON.includes(call.name);
    const mistake = refusal && endsTurn && refusal.code !== 'unread';
    const next = endsTurn && !refusal ? { kind: 'end', outcome: { kind: 'handedIn' } } : undefined;
    this.proceed(next, { ...outcome, isError: refusal !== undefined, mistake });
  }
}
