// What must hold once the mission has ended, and everything has come to rest.
import { isDeepStrictEqual } from 'node:util';
import { standingOf, sum } from '#domain';
import { invariants } from '../shared.ts';

/** The most that one event may add to the log, beside the texts that it is there to store. */
const BYTES_PER_EVENT = 700;

function checkReadModels(world, rebuilt) {
  const { live } = world.readModels;
  for (const name of new Set([...live.all.keys(), ...rebuilt.all.keys()]))
    if (!isDeepStrictEqual(live.all.get(name) ?? new Map(), rebuilt.all.get(name) ?? new Map()))
      world.must('G12', false, `the rebuilt ${name} differ from the live ones`);
  const { mission, log } = world;
  const shown = live.all.get('missions')?.get(mission.id);
  world.must('G12', !live.all.get('parked')?.size, 'the projection parked a commit');
  world.must('G12', live.all.get('commits')?.size === log.stored.length, 'the read models lack commits');
  world.must(
    'G12',
    shown?.status === standingOf(mission).status,
    'the read models show another status than the log',
  );
  world.must(
    'G12',
    shown?.usage.microUsd === sum(mission.spent, world.renewed).microUsd,
    'the read models show another cost than the log',
  );
}

/** Nothing that a model or a tool said is stored twice, and what is stored beside the texts is bounded. */
function checkStorage(world) {
  const { stored, texts } = world.log;
  const said = texts.flatMap(
    (text, index) => (stored[index].commit.aggregate.kind === 'thread' && text.match(/~\d+~/g)) || [],
  );
  const inMail = stored.flatMap(({ commit }) =>
    commit.events.flatMap(({ mail, text }) => (mail?.text ?? text)?.match(/~\d+~/g) ?? []),
  );
  world.must('G12', new Set(said).size >= said.length - inMail.length, 'a reply or a result is stored twice');
  const payload = ({ spec, profile, mail, reply, outcome, text }) =>
    JSON.stringify([spec, profile, mail, reply, outcome?.output, text]).length;
  const events = stored.flatMap(({ commit }) => commit.events);
  const beside =
    stored.reduce((total, { bytes }) => total + bytes, 0) -
    events.reduce((total, event) => total + payload(event), 0);
  world.must('G12', beside <= BYTES_PER_EVENT * events.length, 'the log grows faster than the work');
}

export function checkEnding(world, rebuilt) {
  const { log } = world;
  const ids = log.stored.map(
    ({ commit: { aggregate, commandId } }) => `${aggregate.kind} ${aggregate.id} ${commandId}`,
  );
  world.must('G1', new Set(ids).size === ids.length, 'a command is stored twice');
  world.apply(() => invariants.checkEnd(world));
  world.must(
    'G10',
    world.threads.values().every(({ turn }) => !turn),
    'a thread still has a turn',
  );
  world.must('G10', world.temporal.open.size === 0, 'the workflow outlives its mission');
  checkReadModels(world, rebuilt);
  checkStorage(world);
}
