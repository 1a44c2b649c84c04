// Musterlog as a user's program drives it: through GraphQL, until the read models show the mission delivered.
import { MusterlogClient } from '#client';
import { GOAL, timed } from '../peers/brief.ts';
import { serve } from './child.ts';

const { MUSTERLOG_URL: url, MUSTERLOG_TOKEN: token, WORKSPACE } = process.env;
const client = new MusterlogClient({ url, token });

async function mission({ tool }) {
  const input = { goal: GOAL, approvePlans: true, budgetTokens: 100_000_000 };
  const { id } = await client.missions.start(input, { dir: tool === 'read_file' ? WORKSPACE : undefined });
  const { status, reason } = await client.missions.wait(id);
  if (status !== 'delivered') throw new Error(`The mission is ${status}: ${reason}`);
}

serve({ run: timed(mission) });
