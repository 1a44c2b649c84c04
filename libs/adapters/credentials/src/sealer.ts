import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const FORMAT = 1;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** AES-256-GCM. A sealed value is one byte for the format, the nonce, the tag, and the ciphertext. */
export class Sealer {
  readonly #key: Buffer;

  /** Each name has a key of its own, so that one stored value cannot be passed off as another. */
  constructor(secret: string, name: string) {
    this.#key = Buffer.from(hkdfSync('sha256', secret, 'musterlog credentials', name, 32));
  }

  seal(text: string): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.#key, nonce);
    const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
    return Buffer.concat([Buffer.of(FORMAT), nonce, cipher.getAuthTag(), body]);
  }

  /** Undefined if it was sealed under another secret, or has been changed. */
  open(sealed: Uint8Array): string | undefined {
    if (sealed[0] !== FORMAT) return undefined;
    const [tagAt, bodyAt] = [1 + NONCE_BYTES, 1 + NONCE_BYTES + TAG_BYTES];
    try {
      const cipher = createDecipheriv('aes-256-gcm', this.#key, sealed.subarray(1, tagAt), {
        authTagLength: TAG_BYTES,
      });
      cipher.setAuthTag(sealed.subarray(tagAt, bodyAt));
      return Buffer.concat([cipher.update(sealed.subarray(bodyAt)), cipher.final()]).toString();
    } catch {
      return undefined;
    }
  }
}
