// The OpenAI Agents SDK, orchestrated in code, with its state in memory and its tracing off.
import { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } from '@openai/agents';
import { serve } from '../team/child.ts';
import { checkPassed, GOAL, PROMPTS, timed, verifierBrief, WORK_TOOLS } from './brief.ts';
import { described, SCHEMAS } from './schemas.ts';

setTracingDisabled(true);
const runner = new Runner({
  model: 'scripted',
  modelProvider: new OpenAIProvider({
    baseURL: process.env.MUSTERLOG_COMPATIBLE_BASE_URL,
    apiKey: process.env.MUSTERLOG_COMPATIBLE_API_KEY,
    useResponses: false,
  }),
});

function agent(role: keyof typeof PROMPTS, functions, handIns: string[]) {
  const all = {
    ...functions,
    ...Object.fromEntries(handIns.map((name) => [name, (args) => JSON.stringify(args)])),
  };
  return new Agent({
    name: role,
    instructions: PROMPTS[role],
    tools: Object.entries(all).map(([name, execute]) =>
      tool({ ...described(name), parameters: SCHEMAS[name], execute }),
    ),
    toolUseBehavior: { stopAtToolNames: handIns },
  });
}

const leader = agent('leader', {}, ['submit_plan', 'finish_mission']);
const worker = agent('worker', { ...WORK_TOOLS, read_file: ({ path }) => WORK_TOOLS.read_file(path) }, [
  'submit_work',
]);
const verifier = agent('verifier', { read_submission: (_, { context }) => context.work }, ['submit_verdict']);

async function verify(criteria: string[], work: string) {
  const { finalOutput } = await runner.run(verifier, verifierBrief(criteria), { context: { work } });
  checkPassed(JSON.parse(finalOutput).verdict);
  return work;
}

async function produce({ brief, criteria }) {
  const { finalOutput } = await runner.run(worker, brief, { maxTurns: 1000 });
  return verify(criteria, JSON.parse(finalOutput).summary);
}

async function mission() {
  const planned = await runner.run(leader, GOAL);
  const { tasks, criteria } = JSON.parse(planned.finalOutput);
  const content = (await Promise.all(tasks.map(produce))).join('\n');
  const merged = await runner.run(leader, [...planned.history, { role: 'user', content }]);
  await verify(criteria, JSON.parse(merged.finalOutput).deliverable);
}

serve({ run: timed(mission) });
