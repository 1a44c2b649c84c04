import { ArgsType, Context, ID, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { accepted, Aggregates, ENGINE, openConversation } from '#core';
import {
  chatKey,
  CHATS,
  conversationAt,
  conversationRef,
  NO_CHATS,
  pairingWith,
  type Actor,
  type Chats,
  type Pairing,
} from '#domain';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { Receipts } from '../commands/receipts.js';
import { Given } from '../resolvers/given.js';
import { KeyArgs, Receipt } from '../schema/commands.js';
import { Always, Maybe } from '../schema/fields.js';
import { ChatBridges } from './chat-bridges.js';

@ObjectType()
class ChatUser {
  @Always(ID, 'As in the log, such as `telegram:4711`.') id!: string;
  @Maybe(String, 'As they call themselves. It proves nothing.') name?: string;
  @Maybe(Date, 'Null for one who is allowed by a setting.') pairedAt?: Date;
  @Maybe(ID) pairedBy?: string;
}

@ObjectType({
  description: 'A stranger who has been given a code. The code is not shown, so that it must come from them.',
})
class PairingRequest {
  @Always(ID) user!: string;
  @Always(String) name!: string;
  @Always(Date) expiresAt!: Date;
}

@ObjectType()
class ChatAccess {
  @Always([String], 'The services that are set up.') channels!: string[];
  @Always([ChatUser], 'Who may talk to teams, start missions and approve.') users!: ChatUser[];
  @Always([PairingRequest]) waiting!: PairingRequest[];
}

@ObjectType()
class PairingReceipt extends Receipt {}

@ArgsType()
class PairArgs extends KeyArgs {
  @Always(String) code!: string;
}

@ArgsType()
class UnpairArgs extends KeyArgs {
  @Always(ID) user!: string;
}

@Needs('admin')
@Resolver()
export class PairingResolver {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly receipts: Receipts,
    private readonly bridges: ChatBridges,
  ) {}

  @Query(() => ChatAccess, READS)
  async chatAccess(): Promise<ChatAccess> {
    const { paired, pairings } = await this.chats();
    return {
      channels: this.bridges.all.map(({ channel }) => channel.name),
      users: [
        ...this.bridges.all.flatMap(({ allowed }) => allowed.map((id) => ({ id }))),
        ...paired.values().map((user) => ({ ...user, pairedAt: new Date(user.pairedAt) })),
      ],
      waiting: [...pairings.values()]
        .filter(({ expiresAt }) => expiresAt > Date.now())
        .map(({ user, expiresAt }) => ({ user: user.id, name: user.name, expiresAt: new Date(expiresAt) })),
    };
  }

  @Mutation(() => PairingReceipt, {
    description: "Lets the holder of the code in. The receipt's id is theirs.",
  })
  async pairChatUser(@Given() { idempotencyKey: key, code }: PairArgs, @Context('actor') actor: Actor) {
    let user: string | undefined;
    const receipt = await this.receipts.for(
      { to: CHATS, actor, key, type: 'pair', input: code },
      async (envelope) => {
        const before = await this.chats();
        const paired = await accepted(this.aggregates.chats.execute(CHATS, { type: 'pair', code }, envelope));
        if (paired.events.length > 0) user = await this.welcome(pairingWith(before, code, 0), before, actor);
        return paired;
      },
    );
    return receipt.refusal ? receipt : { ...receipt, id: user ?? receipt.id };
  }

  @Mutation(() => PairingReceipt)
  async unpairChatUser(@Given() { idempotencyKey: key, user }: UnpairArgs, @Context('actor') actor: Actor) {
    const receipt = await this.receipts.for(
      { to: CHATS, actor, key, type: 'unpair', input: user },
      (envelope) => this.aggregates.chats.execute(CHATS, { type: 'unpair', user }, envelope),
    );
    return receipt.refusal ? receipt : { ...receipt, id: user };
  }

  private async chats(): Promise<Chats> {
    return (await this.aggregates.chats.load(CHATS)) ?? NO_CHATS;
  }

  private async welcome({ user, place }: Pairing, { teams }: Chats, actor: Actor): Promise<string> {
    const team = teams.get(chatKey(place))?.[0] ?? 'default';
    const id = conversationAt(place, team);
    await openConversation(this.aggregates, { id, team, place }, { actor });
    const post = {
      kind: 'notice',
      text: `${user.name} is let in. Write what you want done, or /help.`,
    } as const;
    await this.aggregates.conversations.execute(
      conversationRef(id),
      { type: 'post', post },
      { actor: ENGINE },
    );
    return user.id;
  }
}
