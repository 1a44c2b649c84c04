import { ArgsType, ID, InputType, ObjectType } from '@nestjs/graphql';
import type * as domain from '#domain';
import { KeyArgs, Receipt } from '../schema/commands.js';
import { enumOf } from '../schema/enums.js';
import { Always, Maybe } from '../schema/fields.js';

const AccessRole = enumOf<domain.AccessRole>(
  'AccessRole',
  'A `viewer` reads. An `operator` also starts and steers missions. An `admin` also configures.',
)('viewer', 'operator', 'admin');
const Status = enumOf<domain.KeyStatus>('ApiKeyStatus')('active', 'expired', 'revoked');

@ObjectType({ description: 'Whoever sent this request.' })
export class Me {
  @Always(ID, 'As the log has it: `admin`, `key:NAME` or `oidc:SUBJECT`.') id!: string;
  @Always(AccessRole) role!: domain.AccessRole;
  @Maybe([ID], 'The only teams that they see. Null for the whole stack.') teams?: string[];
}

@ObjectType({ description: 'No field gives its secret, of which only a hash is kept.' })
export class ApiKey {
  @Always(ID, 'The log records what it does under `key:NAME`.') name!: string;
  @Always(AccessRole) role!: domain.AccessRole;
  @Maybe([ID], 'The only teams that it sees. Null for the whole stack.') teams?: string[];
  @Always(Boolean, 'An agent holds it, and so it cannot approve high-risk actions.') agent!: boolean;
  @Always(Status) status!: domain.KeyStatus;
  @Always(Date) createdAt!: Date;
  @Always(ID) createdBy!: string;
  @Maybe(Date) expiresAt?: Date;
  @Maybe(Date) revokedAt?: Date;
  @Maybe(ID) revokedBy?: string;
}

@InputType()
export class ApiKeyInput {
  @Always(ID, 'Up to 64 letters, digits and `._@-`. No name is used twice.') name!: string;
  @Always(AccessRole) role!: domain.AccessRole;
  @Maybe([ID], "Stored teams' ids or names. The whole stack if left out.") teams?: string[];
  @Maybe(Boolean, 'For a program with a model behind it. Not with `admin`.') agent?: boolean;
  @Maybe(Date, 'Never, if left out.') expiresAt?: Date;
}

@ObjectType()
export class ApiKeyReceipt extends Receipt {
  @Maybe(String, 'Given once, to the request that made the key. A repeat of that request gets null.')
  secret?: string;
}

@ArgsType()
export class CreateApiKeyArgs extends KeyArgs {
  @Always(ApiKeyInput) input!: ApiKeyInput;
}

@ArgsType()
export class RevokeApiKeyArgs extends KeyArgs {
  @Always(ID) name!: string;
}
