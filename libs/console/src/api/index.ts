export { client, connection } from './connection';
export { download, fetchFromGateway, saveFile, sendToGateway, useImage } from './files';
export { graphql, type FragmentOf, type ResultOf, type Scalar, type VariablesOf } from './graphql';
export { codeOf, messageOf } from './problems';
export { createKeptStore, createStore } from './store';
export { newKey, sendCommand, useCommand } from './use-command';
export { fresh, useLive, type Live } from './use-live';
export { useStream } from './use-stream';
