import { ChatBridges } from '../chat/chat-bridges.js';
import { ChannelsController } from '../chat/channels.controller.js';
import { PairingResolver } from '../chat/pairing.resolver.js';
import { WebhooksController } from '../webhooks/webhooks.controller.js';
import { WebhooksResolver } from '../webhooks/webhooks.resolver.js';
import { AttachmentsController } from './attachments.controller.js';
import { ConversationWatch } from './conversation-watch.js';
import { ConversationsResolver } from './conversations.resolver.js';
import { MissionOriginResolver } from './mission-origin.resolver.js';

export const DESK_RESOLVERS = [
  ConversationsResolver,
  MissionOriginResolver,
  PairingResolver,
  WebhooksResolver,
];
export const DESK_CONTROLLERS = [AttachmentsController, ChannelsController, WebhooksController];
export const DESK_PROVIDERS = [ChatBridges, ConversationWatch];
