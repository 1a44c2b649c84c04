import { createPrivateKey, createPublicKey, hkdfSync, sign, verify, type KeyObject } from 'node:crypto';

// The DER that stands before the 32 bytes of an Ed25519 key.
const PKCS8 = Buffer.from('302e020100300506032b657004220420', 'hex');
const SPKI = Buffer.from('302a300506032b6570032100', 'hex');
const PREFIX = 'ed25519:';

export const SIGNER_PATTERN = /^ed25519:[0-9a-f]{64}$/;

/** A stack's signing key. It is derived from the stack's secret, so every gateway has it and none stores it. */
export class Signer {
  readonly publicKey: string;
  readonly #key: KeyObject;

  constructor(secret: string) {
    const seed = Buffer.from(hkdfSync('sha256', secret, 'musterlog signing', 'archives', 32));
    this.#key = createPrivateKey({ key: Buffer.concat([PKCS8, seed]), format: 'der', type: 'pkcs8' });
    const der = createPublicKey(this.#key).export({ format: 'der', type: 'spki' });
    this.publicKey = PREFIX + der.subarray(SPKI.length).toString('hex');
  }

  /** In hex. */
  sign(content: Uint8Array): string {
    return sign(null, content, this.#key).toString('hex');
  }
}

export function isSignedBy(publicKey: string, content: Uint8Array, signature: string): boolean {
  if (!/^[0-9a-f]{128}$/.test(signature)) return false;
  const der = Buffer.concat([SPKI, Buffer.from(publicKey.slice(PREFIX.length), 'hex')]);
  const key = createPublicKey({ key: der, format: 'der', type: 'spki' });
  return verify(null, content, key, Buffer.from(signature, 'hex'));
}
