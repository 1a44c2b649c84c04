// The floor for any runtime: the same calls, with nothing stored, validated or streamed.
import { serve } from '../team/child.ts';
import { checkPassed, GOAL, PROMPTS, timed, verifierBrief, WORK_TOOLS } from './brief.ts';

const { MUSTERLOG_COMPATIBLE_BASE_URL: url, MUSTERLOG_COMPATIBLE_API_KEY: key } = process.env;

/** Runs until the model calls a tool that has no function, and gives that call's arguments. */
async function agent(messages: object[], functions: Record<string, ((args) => unknown) | undefined>) {
  const tools = Object.keys(functions).map((name) => ({
    type: 'function',
    function: { name, parameters: { type: 'object' } },
  }));
  for (;;) {
    const response = await fetch(`${url}/chat/completions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify({ model: 'scripted', tools, messages }),
    });
    if (!response.ok) throw new Error(await response.text());
    const [{ message }] = (await response.json()).choices;
    const [{ id, function: called }] = message.tool_calls;
    const args = JSON.parse(called.arguments);
    const run = functions[called.name];
    messages.push(message, { role: 'tool', tool_call_id: id, content: run ? await run(args) : 'Done.' });
    if (!run) return args;
  }
}

const opening = (system: string, user: string) => [
  { role: 'system', content: system },
  { role: 'user', content: user },
];

async function verify(criteria: string[], work: string) {
  const tools = { read_submission: () => work, submit_verdict: undefined };
  checkPassed((await agent(opening(PROMPTS.verifier, verifierBrief(criteria)), tools)).verdict);
  return work;
}

async function produce({ brief, criteria }) {
  const tools = {
    ...WORK_TOOLS,
    read_file: ({ path }) => WORK_TOOLS.read_file(path),
    submit_work: undefined,
  };
  return verify(criteria, (await agent(opening(PROMPTS.worker, brief), tools)).summary);
}

async function mission() {
  const lead = opening(PROMPTS.leader, GOAL);
  const tools = { submit_plan: undefined, finish_mission: undefined };
  const { tasks, criteria } = await agent(lead, tools);
  lead.push({ role: 'user', content: (await Promise.all(tasks.map(produce))).join('\n') });
  await verify(criteria, (await agent(lead, tools)).deliverable);
}

serve({ run: timed(mission) });
