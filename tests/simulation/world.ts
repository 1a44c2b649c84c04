import { Auditor, checkFollows, foldCommit, NOTHING, threadDecider } from '#domain';
import { Effects } from './checks/effects.ts';
import { checkMissionCommit } from './checks/mission-commits.ts';
import { checkThreadCommit } from './checks/thread-commits.ts';
import { Cluster } from './machine/cluster.ts';
import { Injected, Network } from './machine/network.ts';
import { ReadModels } from './machine/read-models.ts';
import { currentProcess, Scheduler } from './machine/scheduler.ts';
import { workQueue } from './ports/broker.ts';
import { blobStore, Log } from './ports/log.ts';
import { outsideTools } from './ports/outside-tools.ts';
import { provider } from './ports/provider.ts';
import { signals } from './ports/signals.ts';
import { temporal } from './ports/temporal.ts';
import { Workspaces } from './ports/workspaces.ts';
import { Dice } from './shared.ts';

const CALM = { faults: 0, slow: 0, strikes: 0, errors: 0, wayward: 0, meddling: 0 };

/** Chances in percent. Each seed has its own mix, so that some meet one kind of trouble alone and others all. */
const anyWeather = (dice) => ({
  faults: dice.pick([0, 0.5, 2, 2, 5]),
  slow: dice.pick([0, 2, 30]),
  strikes: dice.pick([0, 5, 15]),
  errors: dice.pick([0, 2, 10]),
  wayward: dice.pick([0, 15, 40]),
  meddling: dice.pick([0, 15, 60]),
});

function nameOf(event) {
  const { type, outcome, wait, result, answer, failure, admission, request } = event;
  const detail = outcome?.cause ?? outcome?.kind ?? outcome ?? wait?.kind ?? result?.verification ?? answer;
  const kind = typeof detail === 'string' ? detail : (failure?.kind ?? admission?.role ?? request?.kind);
  return kind ? `${type} ${kind}` : type;
}

/** One run: the servers, the processes, the truth about both, and what has been found wrong. */
export class World {
  scheduler = new Scheduler();
  violations = [];
  reached = new Set();
  /** The true states, as of the last stored commit. */
  threads = new Map();
  /** What each piece of evidence showed, and the person's commands that are known to have had an effect. */
  evidence = new Map();
  receipts = [];
  /** What was spent in days that are over, and what providers reported beyond their reservations. */
  renewed = NOTHING;
  overrun = NOTHING;
  /** Deliverables that a person's command took out of review. */
  withdrawn = 0;
  vices = new Map();
  /** Owns the timers of the faults that strike at any moment, as a process would. */
  storm = { dead: false };
  #watchers = new Set();
  lastCommitAt = this.scheduler.now;
  #auditor = new Auditor();
  #heads = new Map();
  #serial = 0;

  /** `plain`: a mission in calm weather, but for the one crash that `crashAt` may name. */
  constructor({ seed, plain = false, crashAt, print }) {
    const dice = new Dice(seed);
    Object.assign(this, { dice, plain, crashAt, print });
    this.weather = plain ? CALM : anyWeather(dice);
    /** After so many commits the weather clears, and the mission must then come to its end. */
    this.clearsAt = dice.between(30, 260);
    this.slots = dice.pick([2, 16, 16]);
    this.cacheEntries = dice.pick([3, 200, 200, 200, 200]);
    this.bytesPerToken = dice.pick([1, 4, 4]);
    this.network = new Network(this);
    this.cluster = new Cluster(this);
    this.effects = new Effects(this);
    this.log = new Log(this);
    this.workspaces = new Workspaces(this);
    this.readModels = new ReadModels(this);
    const ports = { blobs: blobStore, queue: workQueue, signals, temporal, provider, outsideTools };
    for (const [name, port] of Object.entries(ports)) this[name] = port(this);
  }

  get mission() {
    return this.#auditor.mission;
  }

  get bill() {
    return this.effects.bill;
  }

  threadOf(id) {
    return this.threads.get(id);
  }

  eventsOf(id) {
    return this.log.stored.flatMap(({ commit }) => (commit.aggregate.id === id ? commit.events : []));
  }

  carries(mail, { from, text }) {
    return mail.from.id === from.id && mail.text.includes(text);
  }

  get calm() {
    return this.weather === CALM;
  }

  clearUp() {
    this.weather = CALM;
    this.storm.dead = true;
  }

  /** Resolves after the next commit, or after `ms` if that is given and comes first. */
  nextCommit(ms?) {
    const owner = currentProcess();
    return new Promise((resolve) => {
      const timeout = ms === undefined ? {} : this.scheduler.after(ms, owner, resolve);
      this.#watchers.add(() => {
        timeout.cancelled = true;
        this.scheduler.after(0, owner, resolve);
      });
    });
  }

  serial() {
    return ++this.#serial;
  }

  /** A text that asks for an effect: see `Effects`. */
  mark(text) {
    return `${text} #${this.serial()}#`;
  }

  /** A text that the log should hold only once. */
  once() {
    return `~${this.serial()}~`;
  }

  trace(line) {
    this.print?.(`${new Date().toISOString().slice(8, -1)} ${line}`);
  }

  reach(...situations) {
    this.trace(`(${situations.join(', ')})`);
    for (const situation of situations) this.reached.add(situation);
  }

  must(guarantee, holds, what) {
    if (holds || this.violations.some((one) => one.what === what)) return;
    this.trace(`${guarantee} IS BROKEN: ${what}`);
    this.violations.push({ guarantee, what, commit: this.log.stored.length });
  }

  /** For the shared rules, which are assertions whose message starts with the guarantee. */
  apply(rules) {
    try {
      rules();
    } catch (error) {
      const [, guarantee, what] = /^(G\d+): (.*)/.exec(error.message) ?? [];
      if (!guarantee) throw error;
      this.must(guarantee, false, what);
    }
  }

  /** A service logs an error and tries again. Only the simulation's own faults should ever make it. */
  caught(error) {
    if (error instanceof Injected) return;
    this.trace(error.stack);
    this.must('G5', false, `a service threw: ${error.message}`);
  }

  onCommit({ commit, sequence, hash }, writer) {
    const { aggregate, version, events } = commit;
    const { kind, id } = aggregate;
    const names = events.map(nameOf);
    this.trace(`${sequence} ${writer.name} writes ${id} v${version}: ${names.join(', ')}`);
    for (const name of names) this.reached.add(name);
    checkFollows(commit, this.#heads.get(`${kind} ${id}`) ?? { version: 0, hash: null });
    this.#heads.set(`${kind} ${id}`, { version, hash });

    const before = kind === 'thread' ? this.threads.get(id) : this.mission;
    this.#auditor.read(commit, sequence);
    for (const fault of this.#auditor.faults.splice(0))
      this.must(fault.kind === 'log' ? 'G1' : fault.kind, false, fault.message);
    if (kind === 'mission') checkMissionCommit(this, before, commit);
    if (kind === 'thread') {
      this.threads.set(id, foldCommit(threadDecider, before, commit));
      checkThreadCommit(this, before, commit, writer);
    }
    for (const wake of this.#watchers) wake();
    this.#watchers.clear();
    this.lastCommitAt = this.scheduler.now;
    if (sequence >= this.clearsAt) this.clearUp();
  }
}
