export { createChannels } from './create-channels.js';
