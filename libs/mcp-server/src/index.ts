export { createMcpServer, type ServerOptions } from './create-server.js';
