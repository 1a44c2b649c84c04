import { call, evidenceIds, type Script, type ScriptedRequest } from '#scripted-model';

export type Role = 'leader' | 'worker' | 'verifier' | 'helper' | 'consultant' | 'summary' | 'desk';
/** A role's script may return nothing, and so leave that request to the well-behaved default. */
export type Cast = Partial<
  Record<Role, (request: ScriptedRequest) => ReturnType<Script> | undefined | Promise<undefined>>
>;

export const calls = (...made: ReturnType<typeof call>[]) => ({ calls: made });
export const use = (name: string, args?: Parameters<typeof call>[1]) => calls(call(name, args));

export const task = (id: string, more = {}) => ({
  id,
  title: `Do ${id}`,
  brief: `Brief of ${id}.`,
  criteria: [`${id} is done`],
  ...more,
});
export const plan = (...tasks: object[]) => use('submit_plan', { criteria: ['The goal is met'], tasks });
export const submit = (summary = 'Done.') => use('submit_work', { summary });
export const finish = (deliverable = 'All done.') => use('finish_mission', { deliverable });

export function roleOf({ system, role, tools }: ScriptedRequest): Role {
  if (tools.includes('start_mission')) return 'desk';
  if (system.startsWith('You are a helper')) return 'helper';
  if (system.startsWith('You are given the record')) return 'summary';
  return role ?? 'consultant';
}

/** The task that a Worker or a Verifier is on. Undefined for the deliverable's Verifier. */
export function taskOf({ firstMessage }: ScriptedRequest) {
  return /^## (?:Your task,|Verify task) (\S+):/m.exec(firstMessage)?.[1];
}

export function allText({ messages }: ScriptedRequest) {
  return messages.map(({ text }) => text).join('\n');
}

/** What the lead at the desk is asked to answer, as it was typed. */
export function newMessages({ firstMessage }: ScriptedRequest) {
  const quoted = firstMessage.slice(firstMessage.lastIndexOf('\n## New messages')).match(/(?<=^> ).*/gm);
  return quoted!.join('\n');
}

export function verdict(request: ScriptedRequest, kind = 'pass', finding = {}) {
  const criteria = /^## Criteria\n\n([^#]*)/m.exec(request.firstMessage)![1]!.match(/^\d+\. /gm)!;
  const findings = criteria.map((_, index) => ({
    criterion: index + 1,
    met: kind === 'pass',
    evidence: evidenceIds(request).slice(-1),
    note: `The verdict is ${kind}.`,
    ...finding,
  }));
  return use('submit_verdict', { verdict: kind, findings });
}

/** A Leader that submits these tasks first. */
export function planning(...tasks: object[]): NonNullable<Cast['leader']> {
  return (request) => (request.step === 0 ? plan(...tasks) : undefined);
}

export const WELL_BEHAVED: Record<Role, Script> = {
  leader(request) {
    if (request.latest.includes('Checkpoint:')) return finish();
    return request.step === 0 ? plan(task('a')) : { text: 'Waiting.' };
  },
  worker: () => submit(),
  verifier: (request) => (request.step === 0 ? use('read_submission') : verdict(request)),
  helper: () => submit('Helped.'),
  consultant: () => ({ text: 'My answer.' }),
  summary: () => ({ text: 'A summary.' }),
  desk: (request) => use('start_mission', { goal: newMessages(request) }),
};

/** Lets a test hold a model call at a known point, and learn when it has got there. */
export function gate() {
  const reached = Promise.withResolvers<void>();
  const opened = Promise.withResolvers<void>();
  return {
    reached: reached.promise,
    open: () => opened.resolve(),
    async pass() {
      reached.resolve();
      await opened.promise;
      return undefined;
    },
  };
}
