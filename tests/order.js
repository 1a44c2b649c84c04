// Jest starts the largest files first, but the slowest suites here are small files that start whole stacks.
import Sequencer from '@jest/test-sequencer';

const SLOWEST_FIRST = [
  /tests\/deployment/,
  /tests\/browser/,
  /tests\/e2e\/(cli\/(commands|stacks)|crashes|time|limits)/,
  /tests\/e2e/,
  /tests\//,
  /./,
];

const rankOf = ({ path }) => SLOWEST_FIRST.findIndex((pattern) => pattern.test(path));

export default class SlowestFirst extends Sequencer {
  sort(tests) {
    return tests.toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}
