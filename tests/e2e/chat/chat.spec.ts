import { describe } from '@jest/globals';
import { decisions } from './decisions.js';
import { faults } from './faults.js';
import { knowledge, wholeMission } from './missions.js';
import { people } from './people.js';
import { setScene } from './scene.js';

describe('by polling and sockets', () => {
  // With no sandbox a command can leave a mark outside its workspace, which shows how often it ran.
  const scene = setScene('pull', { MUSTERLOG_SANDBOX: 'off' });
  for (const cases of [wholeMission, people, decisions, knowledge, faults]) cases(scene);
});

describe('by webhooks', () => wholeMission(setScene('webhook')));
