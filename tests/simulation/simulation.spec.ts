import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('main.ts', import.meta.url));
/** It only computes, so on a crowded machine it is as slow as its share of a core is small. */
const LONG_MS = 1_800_000;

/** The simulation replaces Node's clock, so it gets a process of its own. */
function simulate(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [MAIN, ...args], { maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

async function reportOf(...args) {
  const { stdout, stderr } = await simulate('--json', ...args);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

const each = (name, details) => details.split(' ').map((detail) => `${name} ${detail}`);

/** Without these, the guarantees would hold of runs in which nothing happens. */
const FAULTS = [
  ...['crash before', 'crash after', 'freeze', 'lost request', 'lost ack', 'late write', 'conflict'],
  ...['kill -9', 'kill -9 of all', 'SIGSTOP', 'SIGTERM', 'partition', 'outage', 'two owners'],
  ...['late order', 'duplicate order', 'late commit', 'duplicate commit', 'old commit'],
  ...['lost signal', 'repeated command', 'outcome unknown', 'overrun', 'callFailed lost'],
  ...each('model', 'lies loops wanders chatters babbles rateLimit unavailable quota overflow rejected'),
  ...['model stays silent', 'model spawns for ever'],
];
const SITUATIONS = [
  ...each('missionEnded', 'delivered answered failed stopped'),
  ...each('reviewClosed', 'passed rejected inconclusive void'),
  ...each('threadWaiting', 'budget provider approval prompt'),
  ...each('threadAdmitted', 'helper consultant'),
  ...each('turnEnded', 'loop steps mistakes timeout paused'),
  ...each('requestClosed', 'approved rejected answered withdrawn'),
  ...[
    'parallel tasks',
    'dependent task',
    'unsafe tool',
    'approved action',
    'call cancelled',
    'command cancelled',
  ],
  ...['resultPublished overridden', 'missionReopened', 'missionPaused', 'sleepStarted', 'missionWoke'],
  ...[
    'budgetRenewed',
    'roundTimedOut',
    'verifierFailed',
    'conflictTaskAdded',
    'taskHandedOver',
    'helperEnded',
  ],
  ...['messageSent', 'messageBounced', 'leadChanged', 'compacted', 'jobStalled', 'turnReleased'],
  ...['protocolFinished', 'pollClosed', 'worldActedOn', 'worldEventHappened'],
];

describe('the simulation', () => {
  describe('of 200 seeds', () => {
    let report;
    beforeAll(async () => {
      report = await reportOf('--seeds', '200');
    }, LONG_MS);

    it('keeps G1 to G12', () => {
      expect(report.failures).toEqual([]);
      expect(report.runs.filter(({ ending }) => ending)).toHaveLength(200);
    });

    it(
      'reaches every fault and every situation',
      async () => {
        const missed = [...FAULTS, ...SITUATIONS].filter((name) => !report.reached[name]);
        // Any change to the engine deals the seeds anew, and the rarest come up in only about five of 200.
        const more = missed.length > 0 ? await reportOf('--seed', '201', '--seeds', '200') : report;
        expect(more.failures).toEqual([]);
        expect(missed.filter((name) => !more.reached[name])).toEqual([]);
      },
      LONG_MS,
    );

    it('writes the same log for a seed byte for byte, whatever ran before it', async () => {
      const { runs } = await reportOf('--seed', '191', '--seeds', '10');
      expect(runs).toEqual(report.runs.slice(190));
      expect(new Set(report.runs.map(({ digest }) => digest)).size).toBe(200);
    });
  });

  it(
    'delivers a mission after a crash on either side of each kind of write',
    async () => {
      const { failures, runs, reached } = await reportOf('--crash', 'kinds');
      expect(failures).toEqual([]);
      expect(new Set(runs.map(({ ending }) => ending))).toEqual(new Set(['delivered']));
      expect(reached['crash before'] + reached['crash after']).toBe(runs.length);
      const kinds =
        'missionStarted threadOpened turnClaimed loanGranted callStarted callAnswered toolStarted toolFinished ' +
        'turnEnded turnReported planAccepted messageSent requestClosed checksFinished verdictRecorded ' +
        'mergeFinished resultPublished order snapshot touch activity projection';
      const wanted = [...each('crash before', kinds), ...each('crash after', kinds)];
      expect(wanted.filter((name) => !reached[name])).toEqual([]);
    },
    LONG_MS,
  );

  it.each([
    ['fencing', 'G5', 'a runner wrote after it was replaced'],
    ['evidence-gate', 'G3', 'did not gather'],
    ['reservation', 'G6', "the provider's bill passed the cap"],
  ])(
    'fails without %s, names %s, and says how to replay that',
    async (defence, guarantee, what) => {
      const { code, stdout } = await simulate('--without', defence);
      const failure = new RegExp(
        `^${guarantee} is broken in seed \\d+, .*${what}.*\\n  Replay it: npm run simulate -- (.*)$`,
        'm',
      );
      expect(stdout).toMatch(failure);
      expect(code).toBe(1);
      const [lines, args] = failure.exec(stdout);
      expect((await simulate(...args.split(' '))).stdout).toContain(lines);
    },
    LONG_MS,
  );
});
