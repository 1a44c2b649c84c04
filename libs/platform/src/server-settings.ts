import { readFileSync } from 'node:fs';
import { credsAuthenticator } from '@nats-io/transport-node';
import { z } from 'zod';
import type { BusSettings, TemporalSettings } from '#core';
import type { Settings } from './settings.js';

const file = z
  .string()
  .superRefine((path, context) => {
    try {
      readFileSync(path);
    } catch (error) {
      context.addIssue(`cannot read ${path} (${String((error as NodeJS.ErrnoException).code)})`);
    }
  })
  .optional();

/** They have the names that NATS's and Temporal's own tools read. MongoDB's options are all in its URI. */
export const SERVER_SETTINGS = {
  NATS_CA: file,
  NATS_CERT: file,
  NATS_KEY: file,
  NATS_CREDS: file,
  TEMPORAL_API_KEY: z.string().optional(),
  TEMPORAL_TLS: z.stringbool().optional(),
  TEMPORAL_TLS_SERVER_CA_CERT_PATH: file,
  TEMPORAL_TLS_SERVER_NAME: z.string().optional(),
  TEMPORAL_TLS_CLIENT_CERT_PATH: file,
  TEMPORAL_TLS_CLIENT_KEY_PATH: file,
};

function requireBoth(settings: Settings, one: keyof Settings, other: keyof Settings): void {
  if ((settings[one] === undefined) !== (settings[other] === undefined))
    throw new Error(`Bad settings:\nSet both ${one} and ${other}, or neither.`);
}

/** For every connection to NATS. The client ignores a URL's scheme and credentials, so they are read here. */
export function busSettings(settings: Settings): BusSettings {
  requireBoth(settings, 'NATS_CERT', 'NATS_KEY');
  const { NATS_CA: caFile, NATS_CERT: certFile, NATS_KEY: keyFile, NATS_CREDS: creds } = settings;
  const urls = settings.NATS_URL.split(',').map(
    (url) => new URL(url.includes('://') ? url.trim() : `nats://${url.trim()}`),
  );
  const [user = '', pass = ''] = [urls[0]?.username, urls[0]?.password].map((part) =>
    decodeURIComponent(part ?? ''),
  );
  const credentials = pass ? { user, pass } : { token: user || undefined };
  // Read at each connection, as the certificates are, so that a renewed file needs no restart.
  const authenticator = creds && credsAuthenticator(() => readFileSync(creds));
  const secure = urls.some((url) => url.protocol === 'tls:') || (caFile ?? certFile) !== undefined;
  return {
    connection: {
      servers: urls.map((url) => url.host),
      ...credentials,
      ...(authenticator && { authenticator: authenticator as BusSettings['connection']['authenticator'] }),
      ...(secure && { tls: { caFile, certFile, keyFile } }),
      // Otherwise two refusals in a row close the connection for good, in a process that lives on.
      ignoreAuthErrorAbort: true,
      // A node that vanishes without closing its sockets is noticed in 15 seconds, and not in minutes.
      pingInterval: 5000,
    },
    replicas: settings.MUSTERLOG_NATS_REPLICAS,
    leaseMs: settings.MUSTERLOG_LEASE_SECONDS * 1000,
  };
}

/** An API key or a certificate turns TLS on, unless TEMPORAL_TLS says otherwise. */
export function temporalSettings(settings: Settings): TemporalSettings {
  requireBoth(settings, 'TEMPORAL_TLS_CLIENT_CERT_PATH', 'TEMPORAL_TLS_CLIENT_KEY_PATH');
  const { TEMPORAL_API_KEY: apiKey, TEMPORAL_TLS_SERVER_NAME: serverNameOverride } = settings;
  const [ca, crt, key] = [
    settings.TEMPORAL_TLS_SERVER_CA_CERT_PATH,
    settings.TEMPORAL_TLS_CLIENT_CERT_PATH,
    settings.TEMPORAL_TLS_CLIENT_KEY_PATH,
  ].map((path) => (path === undefined ? undefined : readFileSync(path)));
  const secure = settings.TEMPORAL_TLS ?? (apiKey ?? ca ?? crt ?? serverNameOverride) !== undefined;
  return {
    address: settings.TEMPORAL_ADDRESS,
    namespace: settings.TEMPORAL_NAMESPACE,
    apiKey,
    tls: secure && {
      serverNameOverride,
      serverRootCACertificate: ca,
      clientCertPair: crt && key && { crt, key },
    },
  };
}
