// LangGraph's orchestrator-worker pattern: `Send` fans out, and the prebuilt agents run as subgraphs under one MongoDB
// checkpointer. Its durability is the default, which writes each checkpoint while the next step runs.
import { randomUUID } from 'node:crypto';
import { END, MessagesValue, ReducedValue, Send, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { MongoDBSaver } from '@langchain/langgraph-checkpoint-mongodb';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import { MongoClient } from 'mongodb';
import { z } from 'zod';
import { serve } from '../team/child.ts';
import { checkPassed, GOAL, PROMPTS, timed, verifierBrief, WORK_TOOLS } from './brief.ts';
import { described, SCHEMAS } from './schemas.ts';

const client = new MongoClient(process.env.MONGODB_URI!);
const checkpointer = new MongoDBSaver({ client, dbName: 'langgraph' });
await checkpointer.setup();

const model = new ChatOpenAI({
  model: 'scripted',
  apiKey: process.env.MUSTERLOG_COMPATIBLE_API_KEY,
  configuration: { baseURL: process.env.MUSTERLOG_COMPATIBLE_BASE_URL },
});
const toolOf = (name, run, returnDirect = false) =>
  tool(run, { ...described(name), schema: SCHEMAS[name], returnDirect });
const handIn = (name) => toolOf(name, (args) => JSON.stringify(args), true);
const handedIn = ({ messages }) => JSON.parse(messages.at(-1).content);

const leader = model.bindTools([handIn('submit_plan'), handIn('finish_mission')]);
const worker = createAgent({
  model,
  systemPrompt: PROMPTS.worker,
  tools: [
    toolOf('read_whiteboard', WORK_TOOLS.read_whiteboard),
    toolOf('read_file', ({ path }) => WORK_TOOLS.read_file(path)),
    handIn('submit_work'),
  ],
});
const verifier = createAgent({
  model,
  systemPrompt: PROMPTS.verifier,
  contextSchema: z.object({ work: z.string() }),
  tools: [toolOf('read_submission', (_, { context }) => context.work), handIn('submit_verdict')],
});

async function verify(criteria: string[], work: string) {
  checkPassed(
    handedIn(await verifier.invoke({ messages: verifierBrief(criteria) }, { context: { work } })).verdict,
  );
}

const State = new StateSchema({
  messages: MessagesValue,
  planned: SCHEMAS.submit_plan.optional(),
  results: new ReducedValue(
    z.array(z.string()).default(() => []),
    { reducer: (all, more) => all.concat(more) },
  ),
  deliverable: z.string().optional(),
});

const graph = new StateGraph(State)
  .addNode('plan', async ({ messages }) => {
    const reply = await leader.invoke(messages);
    const [{ id, args }] = reply.tool_calls;
    return { planned: args, messages: [reply, { role: 'tool', tool_call_id: id, content: 'Done.' }] };
  })
  .addNode('task', async ({ brief, criteria }) => {
    const { summary } = handedIn(await worker.invoke({ messages: brief }, { recursionLimit: 2000 }));
    await verify(criteria, summary);
    return { results: [summary] };
  })
  .addNode('merge', async ({ messages, results }) => {
    const reply = await leader.invoke([...messages, { role: 'user', content: results.join('\n') }]);
    return reply.tool_calls[0].args;
  })
  .addNode('check', ({ planned, deliverable }) => verify(planned.criteria, deliverable))
  .addEdge(START, 'plan')
  .addConditionalEdges('plan', ({ planned }) => planned.tasks.map((task) => new Send('task', task)), ['task'])
  .addEdge('task', 'merge')
  .addEdge('merge', 'check')
  .addEdge('check', END)
  .compile({ checkpointer });

const messages = [
  { role: 'system', content: PROMPTS.leader },
  { role: 'user', content: GOAL },
];

serve({
  run: timed(() => graph.invoke({ messages }, { configurable: { thread_id: randomUUID() } })),
  storedBytes: async () => (await client.db('langgraph').stats()).dataSize,
});
