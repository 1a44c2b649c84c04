import { z } from 'zod';
import type { Receipt } from '#client';
import { idempotencyKey, missionId, viewOf } from './mission-view.js';
import { ACTS, tool, type Call } from './tool.js';

const after = async ({ id }: Receipt, { client, signal }: Call) =>
  viewOf(await client.missions.get(id, { signal }));

const steerMission = tool({
  name: 'steer_mission',
  description:
    "Writes to a mission's Leader, or to the agent on one task. To a mission that has delivered, it is a follow-up, which takes the mission up again.",
  input: z.strictObject({
    mission: missionId,
    text: z.string(),
    task: z.string().optional().describe("A task's id. The Leader if left out."),
    idempotencyKey,
  }),
  annotations: ACTS,
  run: async ({ mission, task: to, ...rest }, call) =>
    after(await call.client.missions.prompt(mission, { ...rest, to, signal: call.signal }), call),
});

const answerRequest = tool({
  name: 'answer_request',
  description:
    'Answers a question, or approves or rejects a plan or an action. You cannot approve one that has `needsPerson`: only your user can.',
  input: z.strictObject({
    mission: missionId,
    request: z.string().describe("The request's id, from follow_mission."),
    decision: z.enum(['answer', 'approve', 'reject']),
    text: z
      .string()
      .default('')
      .describe('The answer, or what to change. To reject a first plan with no text stops the mission.'),
    idempotencyKey,
  }),
  annotations: ACTS,
  async run({ mission, decision, text, ...rest }, call) {
    const { missions } = call.client;
    const options = { ...rest, signal: call.signal };
    const send = {
      answer: () => missions.answer(mission, { ...options, text }),
      approve: () => missions.approve(mission, options),
      reject: () => missions.reject(mission, { ...options, comment: text }),
    };
    return after(await send[decision](), call);
  },
});

const controlMission = tool({
  name: 'control_mission',
  description: 'Pauses a mission, resumes it, or stops it for good.',
  input: z.strictObject({ mission: missionId, action: z.enum(['pause', 'resume', 'stop']) }),
  annotations: { ...ACTS, destructiveHint: true, idempotentHint: true },
  run: async ({ mission, action }, call) =>
    after(await call.client.missions[action](mission, { signal: call.signal }), call),
});

const setBudget = tool({
  name: 'set_budget',
  description:
    "Sets a mission's whole cap, in dollars or in tokens. A mission that has run out goes on if it is raised.",
  input: z.strictObject({
    mission: missionId,
    budgetUsd: z.number().optional(),
    budgetTokens: z.number().int().optional(),
  }),
  annotations: { ...ACTS, idempotentHint: true },
  run: async ({ mission, ...settings }, call) =>
    after(await call.client.missions.changeSettings(mission, { settings, signal: call.signal }), call),
});

export const STEERING = [steerMission, answerRequest, controlMission, setBudget];
