import type { Actor } from '../log/commit.js';
import type { OfType } from '../log/decider.js';
import type { MissionEvent } from '../mission/events.js';
import { reviewOf } from '../mission/lookups.js';
import type { Evidence, Review } from '../mission/review.js';
import type { Mission } from '../mission/state.js';
import type { Thread } from '../thread/state.js';
import { faultsIf, type Fault } from './fault.js';

/** What a thread's own log shows, whatever the mission says of it. */
export interface Witness {
  thread: Thread;
  /** Its model has asked for the verdict `pass`. */
  saidPass: boolean;
}

/** The submission's own list is not taken on trust: whoever had a thread on the work is a producer too. */
function producersOf(mission: Mission, { task, producers }: Review): string[] {
  const tasks = [...mission.tasks.values()].filter(({ id }) => task === undefined || id === task);
  const lead = task === undefined ? mission.seats.get(mission.leader ?? '')?.agent : undefined;
  return [...producers, ...tasks.flatMap((each) => each.producers), ...(lead === undefined ? [] : [lead])];
}

function evidenceFaults(review: Review, thread: Thread, cited: Evidence): Fault[] {
  const own = thread.evidence.find(({ id, version }) => id === cited.id && version === cited.version);
  const cites = `The pass of ${review.id} cites ${cited.id}`;
  if (!own || cited.thread !== thread.id || cited.tool !== own.tool || cited.kind !== own.kind)
    return [{ kind: 'G3', message: `${cites}, which its Verifier on ${thread.id} did not gather.` }];
  return faultsIf(
    'G3',
    [
      own.snapshot !== review.snapshot || cited.snapshot !== review.snapshot,
      `${cites}, which was gathered on other files than the submitted ones.`,
    ],
    [own.flaw !== undefined, `${cites}, which cannot support a pass: ${own.flaw ?? ''}.`],
  );
}

/** Judges a passing verdict by the state just before it. */
export function verdictFaults(
  mission: Mission,
  { review: id, thread: threadId, verdict: { findings } }: OfType<MissionEvent, 'verdictRecorded'>,
  actor: Actor,
  witness: Witness | undefined,
): Fault[] {
  const review = reviewOf(mission, id);
  const seat = mission.seats.get(threadId);
  const pass = `The pass of ${id}`;
  if (!witness || seat?.role !== 'verifier' || seat.review !== id)
    return [{ kind: 'G2', message: `${pass} is from ${threadId}, which is not a Verifier's thread for it.` }];
  const { agent } = seat;
  const { thread, saidPass } = witness;
  return [
    ...faultsIf(
      'G2',
      [review.outcome !== undefined, `${pass} came after that review had closed.`],
      [
        thread.profile.role !== 'verifier' || thread.profile.agent !== agent,
        `${pass} is in the name of ${agent}, but ${threadId} belongs to the ${thread.profile.role} ${thread.profile.agent}.`,
      ],
      [
        actor.kind !== 'agent' || actor.id !== agent || actor.thread !== threadId,
        `${pass} was sent by ${actor.id}, and not by its Verifier ${agent} on ${threadId}.`,
      ],
      [producersOf(mission, review).includes(agent), `${pass} is from ${agent}, who had a hand in the work.`],
      [!saidPass, `${pass} is not what its Verifier's model replied.`],
    ),
    ...review.criteria.flatMap(({ id: criterion, text }) => {
      const about = findings.filter((finding) => finding.criterion === criterion);
      return faultsIf(
        'G3',
        [about.some(({ met }) => !met), `${pass} finds that "${text}" is not met.`],
        [about.every(({ evidence }) => evidence.length === 0), `${pass} cites no evidence for "${text}".`],
      );
    }),
    ...findings.flatMap(({ evidence }) => evidence).flatMap((cited) => evidenceFaults(review, thread, cited)),
  ];
}
