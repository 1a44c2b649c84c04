import {
  builtInCheck,
  checksOfTask,
  EMPTY_SNAPSHOT,
  environmentFor,
  producersFor,
  reviewOf,
  shorten,
  taskOf,
  tasksIn,
  worksAlone,
  type Mission,
  type Seat,
  candidatesFor,
  stageOf,
} from '#domain';
import { describeCheck } from './findings.js';
import { bullets, fileList, numbered, paragraphs, section, untrusted } from './markdown.js';
import { peoplesWords, picture, qualitySignals, results, roster, verifiedResults } from './picture.js';
import { repositorySections } from './repository.js';
import { protocolsSection, stageRules } from './protocol.js';
import { personaBrief, pollsForVerifier, simulationSections } from './simulation.js';

const CYCLES =
  'This mission runs until it is stopped, in cycles. In each: plan and wait for the work, call finish_mission ' +
  'with the result, and once that is verified, sleep until the next cycle is due. Task ids start afresh in ' +
  'each cycle. If a cycle finds nothing new, say so and set `unchanged`, so that nobody is disturbed.';

function surroundings(mission: Mission, seat: Seat): string {
  const { protect, outsideProblem } = mission.spec;
  const environment = environmentFor(mission, producersFor(mission, seat));
  return bullets(
    [
      protect.length > 0 && `Protected, so that any change to them is rejected: ${protect.join(', ')}`,
      environment.setup !== undefined && `Before the first command, the engine runs: ${environment.setup}`,
      `Commands can reach ${environment.allowedHosts.length > 0 ? environment.allowedHosts.join(', ') : 'no network'}.`,
      outsideProblem !== undefined &&
        `The team's MCP tools are missing, which the user must be told: ${outsideProblem}`,
    ].filter((line) => line !== false),
  );
}

function leaderBrief(mission: Mission, seat: Seat): string {
  const { spec, result } = mission;
  const onTheWay = seat.notices.flatMap((notice) => (notice.kind === 'message' ? notice.message.id : []));
  return paragraphs(
    section('Goal', spec.goal),
    peoplesWords(mission, onTheWay),
    qualitySignals(mission),
    spec.untilStopped && section('Cycles', CYCLES, `This is cycle ${mission.cycle}.`),
    section(
      'Workspace',
      mission.snapshot === EMPTY_SNAPSHOT ? 'It is empty.' : 'It has files: list them first.',
      surroundings(mission, seat),
    ),
    spec.team.runtime && roster(mission),
    spec.team.runtime && protocolsSection(mission),
    result &&
      section(
        'The last result',
        untrusted(shorten(result.text, 20_000)),
        'Go on from it. Do not redo finished work.',
      ),
    section('Verified results', verifiedResults(mission)),
    picture(mission),
    `The mission started at ${new Date(mission.startedAt).toISOString()}.`,
    spec.deadline !== null && `It is stopped at ${new Date(spec.deadline).toISOString()}.`,
  );
}

const background = ({ spec }: Mission): string =>
  section("The mission's goal, for background", shorten(spec.goal, 20_000));

export function assignment(mission: Mission, id: string | undefined): string {
  const task = taskOf(mission, id);
  return paragraphs(
    section(`Your task, ${task.id}: ${task.title}`, task.brief),
    stageRules(mission, task),
    section('Criteria', numbered(task.criteria)),
    section('Checks that must exit 0', bullets(task.checks.filter((check) => !builtInCheck(check)))),
    section(
      'Checks of the engine, which you cannot run as commands',
      bullets(checksOfTask(mission, task).filter((check) => builtInCheck(check))),
    ),
    section('Scope', task.scope && 'A change to any other file is rejected.', bullets(task.scope ?? [])),
    section(
      'Merge conflicts',
      task.conflicts.length > 0 &&
        'Earlier tasks changed the same lines of these files. Resolve the markers first, keeping the purpose of both sides.',
      bullets(task.conflicts),
    ),
  );
}

function workerBrief(mission: Mission, seat: Seat): string {
  const { dependsOn } = taskOf(mission, seat.task);
  return paragraphs(
    assignment(mission, seat.task),
    section(
      'Verified results that you build on',
      results(
        mission,
        dependsOn.map((id) => taskOf(mission, id)),
      ),
    ),
    qualitySignals(mission),
    background(mission),
    section('Workspace', surroundings(mission, seat)),
    mission.spec.team.members.filter(({ role }) => role === 'worker').length > 1 && roster(mission),
  );
}

/** Built by the engine from facts. The producer's reasoning never reaches its Verifier. */
function verifierBrief(mission: Mission, seat: Seat): string {
  const review = reviewOf(mission, seat.review);
  const task = review.task === undefined ? undefined : taskOf(mission, review.task);
  const dropped = tasksIn(mission, 'cancelled').map(({ id, title }) => `${id}: ${title}`);
  const subject = task
    ? [
        section(`Verify task ${task.id}: ${task.title}`, "The Worker's brief was:", task.brief),
        stageOf(mission, task.id)?.readOnly &&
          'Its result is text, and there is no diff. Fail it where that text misses a criterion.',
        section('Its case', task.case !== undefined && untrusted(task.case)),
        section(
          'The results that it builds on',
          task.stage !== undefined &&
            results(
              mission,
              task.dependsOn.map((id) => taskOf(mission, id)),
            ),
        ),
        task.compares &&
          `It picked ${[...candidatesFor(task)].find(([, id]) => id === review.pick)?.[0] ?? ''}. read_result gives each of ${[...candidatesFor(task).keys()].join(', ')}.`,
        background(mission),
      ]
    : [
        section(
          "Verify the mission's deliverable",
          'read_submission gives its text, and the workspace holds the merged files. Judge them as a whole: the parts must work together, and the text must be true of them. The goal was:',
          mission.spec.goal,
        ),
        peoplesWords(mission),
        section('Tasks that were dropped', bullets(dropped)),
        review.unchanged &&
          section(
            'The Leader says that nothing has changed since this result',
            untrusted(shorten(mission.result?.text ?? '', 8000)),
          ),
      ];
  return paragraphs(
    ...subject,
    section('Criteria', numbered(review.criteria.map(({ text }) => text))),
    qualitySignals(mission),
    pollsForVerifier(mission),
    section('Changed files', fileList(review.changed) || 'None: the work is text.'),
    section(
      "The engine's checks",
      ...(review.checkResults ?? []).map((check) => describeCheck(mission, check)),
    ),
    task && section("The Worker's claim, which is not evidence", untrusted(shorten(review.text, 4000))),
    review.note &&
      section("The Leader's note, after an earlier review could not decide", untrusted(review.note)),
  );
}

function helperBrief(mission: Mission, seat: Seat): string {
  return paragraphs(
    section(seat.role === 'consultant' ? 'The question' : 'Your piece of work', seat.brief),
    seat.role === 'helper' &&
      seat.task === undefined &&
      'Only your summary goes back. Files that you change are not kept.',
    background(mission),
    section('Workspace', surroundings(mission, seat)),
  );
}

const THROUGH_TOOLS = 'Act by calling your tools: what you only describe in text does not happen.';

/** Small models follow the last thing that they read, and otherwise write their plan out as prose. */
const CLOSINGS = {
  leader: `${THROUGH_TOOLS} An answer goes in finish_mission, and a plan in submit_plan.`,
  solo: `${THROUGH_TOOLS} Hand in the result with finish_mission.`,
  worker: `${THROUGH_TOOLS} Hand in with submit_work.`,
  helper: `${THROUGH_TOOLS} Hand in with submit_work.`,
  verifier: `${THROUGH_TOOLS} Begin with read_submission, and end with submit_verdict.`,
  consultant: undefined,
};

/** A thread's first message. After a compaction it is written again, from the mission as it is then. */
export function brief(mission: Mission, seat: Seat): string {
  if (seat.persona) return personaBrief(mission, seat.persona);
  const write = {
    leader: leaderBrief,
    worker: workerBrief,
    verifier: verifierBrief,
    helper: helperBrief,
    consultant: helperBrief,
  };
  return paragraphs(
    write[seat.role](mission, seat),
    repositorySections(mission, seat),
    simulationSections(mission, seat),
    CLOSINGS[worksAlone(mission, seat) ? 'solo' : seat.role],
  );
}
