import { conversationRef, missionRef } from '#domain';
import { seesTeam } from '../access/caller.js';
import type { Inputs } from '../access/needs.js';
import { hide, type Reach } from '../access/reach.js';

/** A conversation belongs to its team. */
export async function itsTeam({ conversation: given }: Inputs, reach: Reach): Promise<void> {
  const id = String(given);
  const conversation = await reach.aggregates.conversations.load(conversationRef(id));
  if (!conversation || !seesTeam(reach.caller, conversation.team)) hide('conversation', id);
  await reach.team(conversation.team);
}

/** Speaking can steer a mission, whose agents may have powers that its stored team lacks. */
export async function itsTeamAndMissions(inputs: Inputs, reach: Reach): Promise<void> {
  await itsTeam(inputs, reach);
  const { conversations, missions } = reach.aggregates;
  const conversation = await conversations.load(conversationRef(String(inputs.conversation)), 1);
  for (const id of conversation?.missions.keys() ?? []) {
    const mission = await missions.load(missionRef(id), 1).catch(() => undefined);
    if (mission) await reach.mission(id);
  }
}
