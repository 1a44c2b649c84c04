import { missionDecider, NOTHING, specOf, standingOf } from '../index.js';
import { ENGINE, Journal, PERSON } from '../log/journal.fixture.js';

const MEMBERS = [
  { id: 'lead', role: 'leader' },
  { id: 'ann', role: 'worker' },
  { id: 'bob', role: 'worker' },
  { id: 'vic', role: 'verifier' },
  { id: 'val', role: 'verifier' },
];

export const task = (id, fields = {}) => ({
  id,
  title: id,
  brief: `Do ${id}`,
  criteria: ['It works'],
  ...fields,
});

/** A mission whose history a spec writes move by move. Every move gives the events that it caused. */
export class Scenario {
  clock = { now: Date.UTC(2027, 0, 1) };
  journal;

  /** `rules` gives members' permissions, by id. */
  constructor({ team = {}, rules = {}, ...request } = {}, id = 'm-1') {
    this.journal = new Journal(missionDecider, id, this.clock);
    const members = MEMBERS.map((member) => ({ ...member, permissions: rules[member.id] ?? [] }));
    const definition = { name: 'test', members, defaultVerifiers: ['vic'], ...team };
    const input = { goal: 'Do it', team: definition, approvePlans: true, ...request };
    this.person({ type: 'start', spec: specOf(input, 'test/model', this.clock.now) });
  }

  get state() {
    return this.journal.state;
  }

  get standing() {
    return standingOf(this.state);
  }

  get requests() {
    return [...this.state.requests.values()];
  }

  get taskStates() {
    return Object.fromEntries(this.state.tasks.values().map(({ id, state }) => [id, state]));
  }

  task(id) {
    return this.state.tasks.get(id);
  }

  seat(thread) {
    return this.state.seats.get(thread);
  }

  worker(id) {
    return this.task(id).thread;
  }

  /** The latest review of a task, or with no task of the deliverable. */
  review(id?) {
    return this.state.reviews.get(id ? this.task(id).review : this.state.delivery);
  }

  verifier(id?, place = 0) {
    return this.review(id).panel[place].thread;
  }

  person(command) {
    return this.journal.send(command, PERSON);
  }

  engine(command) {
    return this.journal.send(command, ENGINE);
  }

  /** As an agent that has read all its notices. */
  agent(thread, command) {
    const actor = { kind: 'agent', id: this.seat(thread).agent, thread };
    return this.journal.send({ seen: this.state.version, ...command }, actor);
  }

  leader(command) {
    return this.agent(this.state.leader, command);
  }

  after(ms) {
    this.clock.now += ms;
    return this.engine({ type: 'tick' });
  }

  plan(tasks, fields = {}) {
    return this.leader({
      type: 'submitPlan',
      plan: { criteria: ['All is well'], tasks, ...fields },
      rates: {},
    });
  }

  decide(id, decision) {
    return this.leader({ type: 'decideTask', task: id, decision, note: 'A note' });
  }

  submit(id) {
    const snapshot = `${id}-${this.task(id).attempts}`;
    return this.agent(this.worker(id), { type: 'submitWork', summary: 'Done', snapshot });
  }

  finish(fields = {}) {
    return this.leader({ type: 'finish', deliverable: 'The result', ...fields });
  }

  /** A well-founded verdict, but for the `changes`. */
  verdict(thread, verdict, changes = {}) {
    const { snapshot, criteria } = this.state.reviews.get(this.seat(thread).review) ?? { criteria: [] };
    const findings = criteria.map((_, index) => ({
      criterion: index + 1,
      met: verdict === 'pass',
      evidence: ['ev-1'],
      note: 'Seen',
    }));
    const gathered = [{ id: 'ev-1', thread, version: 1, snapshot, tool: 'read_file', kind: 'read' }];
    return this.agent(thread, { type: 'submitVerdict', verdict, findings, gathered, ...changes });
  }

  judge(id, verdict) {
    return this.verdict(this.verifier(id), verdict);
  }

  complete(id) {
    this.submit(id);
    return this.judge(id, 'pass');
  }

  spawn(parent, fields = {}) {
    return this.agent(parent, { type: 'spawn', brief: 'Help', ...fields })[0].admission.thread;
  }

  endTurn(thread, outcome = { kind: 'handedIn' }, fields = {}) {
    const { version } = this.state;
    const turn = this.seat(thread).reportedTurn + 1;
    const read = { syncedThrough: version, readThrough: version };
    const report = { turn, outcome, spent: NOTHING, answered: true, due: false, ...read, ...fields };
    return this.engine({ type: 'reportThread', thread, reports: [report] });
  }

  closeKilled() {
    return [...this.state.seats.values()]
      .filter(({ status }) => status === 'killed')
      .flatMap(({ thread }) =>
        this.engine({ type: 'reportThread', thread, reports: [], closed: { readThrough: 0 } }),
      );
  }
}

/** The tasks are planned and accepted, and the Leader is idle. */
export function running(tasks = [task('a')], request = {}) {
  const mission = new Scenario(request);
  mission.plan(tasks);
  mission.endTurn(mission.state.leader);
  return mission;
}

/** One task is done, and the deliverable is under review. */
export function delivering(request = {}) {
  const mission = running([task('a', { verifiers: ['vic'] })], request);
  mission.complete('a');
  mission.finish();
  mission.endTurn(mission.state.leader);
  return mission;
}
