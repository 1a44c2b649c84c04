export { connectTemporal, type Temporal } from './connect-temporal.js';
