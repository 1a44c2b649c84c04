export { createPublisher } from './create-publisher.js';
