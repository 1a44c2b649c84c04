import { describe } from '@jest/globals';
import { decisions } from './decisions.js';
import { faults } from './faults.js';
import { knowledge, wholeMission, awkwardResult } from './missions.js';
import { people } from './people.js';
import { setScene } from './scene.js';

describe('by polling and sockets', () => {
  // With no sandbox a command can leave a mark outside its workspace, which shows how often it ran.
  const scene = setScene('pull', { MUSTERLOG_SANDBOX: 'off' });
  // These mostly wait for the chats' rate limits, so they run side by side.
  describe('in a chat', () =>
    [wholeMission, awkwardResult, people, decisions, knowledge].forEach((cases) => cases(scene)));
  describe('through faults', () => faults(scene));
});

describe('by webhooks', () => wholeMission(setScene('webhook')));
