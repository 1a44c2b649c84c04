export { connectBus } from './connect-bus.js';
