import type { CommandOptions, Conversation, MusterlogClient, TeamSummary } from '#client';

const PAGE = 200;

const folded = (name: string) => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** By its id, or else by its name. */
export async function findTeam(client: MusterlogClient, named: string): Promise<TeamSummary | undefined> {
  const teams = await Array.fromAsync(client.directory.teams());
  return teams.find(({ id }) => id === named) ?? teams.find(({ name }) => folded(name) === folded(named));
}

/** The one with the latest entry comes first. */
export async function allConversations(
  { conversations }: MusterlogClient,
  team: string | undefined,
): Promise<Conversation[]> {
  const all: Conversation[] = [];
  for (;;) {
    const page = await conversations.list({ team, first: PAGE, after: all.at(-1)?.id });
    if (page.length === 0) return all.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
    all.push(...page);
  }
}

export interface Which extends CommandOptions {
  team?: string;
  new?: boolean;
  conversation?: string;
}

/** What is said in a chat app's conversation shows in that chat, so one is taken up only by its id. */
export async function findConversation(
  client: MusterlogClient,
  { team = 'default', new: fresh, conversation }: Which,
): Promise<string | undefined> {
  if (conversation !== undefined || fresh) return conversation;
  const all = await allConversations(client, (await findTeam(client, team))?.id ?? team);
  return all.find(({ place }) => place === null)?.id;
}

export async function findOrOpenConversation(client: MusterlogClient, which: Which): Promise<string> {
  const idempotencyKey = which.idempotencyKey && `${which.idempotencyKey}.open`;
  return (
    (await findConversation(client, which)) ??
    (await client.conversations.open(which.team, { idempotencyKey })).id
  );
}
