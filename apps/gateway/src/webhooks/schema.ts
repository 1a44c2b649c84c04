import { ArgsType, Float, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { REPORTED, type Webhook as Stored } from '#domain';
import { KeyArgs, Receipt } from '../schema/commands.js';
import { enumOf } from '../schema/enums.js';
import { Always, Maybe } from '../schema/fields.js';
import { Long } from '../schema/scalars.js';

const WebhookKind = enumOf<Stored['kind']>(
  'WebhookKind',
  '`start` and `wake` come in, at `POST /webhooks/ID`. `report` goes out.',
)('start', 'wake', 'report');
const WebhookReport = enumOf<(typeof REPORTED)[number]>('WebhookReport')(...REPORTED);

@ObjectType({ isAbstract: true })
@InputType('WebhookInput')
export class WebhookInput {
  @Always(WebhookKind) kind!: Stored['kind'];
  @Always(String, 'For `wake`, also the name of the event that the mission is told of.') name!: string;
  @Maybe(String, '`start`: whose mission it is. `report`: only the missions of this team.') team?: string;
  @Maybe(
    String,
    '`start`: the body is added to it as untrusted material. With none, the body gives a `goal`.',
  )
  goal?: string;
  @Maybe(Boolean, '`start` only.') approvePlans?: boolean;
  @Maybe(Float, '`start` only.') budgetUsd?: number;
  @Maybe(Long, '`start` only.') budgetTokens?: number;
  @Maybe(ID, '`wake` only.') mission?: string;
  @Maybe(String, '`report` only.') url?: string;
  @Maybe([WebhookReport], '`report` only; all by default.') reports?: string[];
}

@ObjectType()
export class Webhook extends WebhookInput {
  @Always(ID) id!: string;
  @Always(Date) createdAt!: Date;
  @Always(ID) createdBy!: string;
}

@ObjectType({ description: 'A request that an outgoing webhook has made, or will make.' })
export class WebhookDelivery {
  @Always(String) body!: string;
  @Always(Int) tries!: number;
  @Maybe(Date, 'Null once it is delivered or given up.') nextTryAt?: Date;
  @Maybe(String, 'Why the latest try failed.') problem?: string;
}

@ObjectType()
export class WebhookReceipt extends Receipt {
  @Maybe(String, 'For the signatures. Only a creation gives it.') secret?: string;
}

@ArgsType()
export class CreateWebhookArgs extends KeyArgs {
  @Always(WebhookInput) input!: WebhookInput;
}

@ArgsType()
export class DeleteWebhookArgs extends KeyArgs {
  @Always(ID) webhook!: string;
}

@ArgsType()
export class DeliveriesArgs {
  @Always(ID) webhook!: string;
  @Always(ID) mission!: string;
}
