import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { unlessItFails } from '../errors/unless-it-fails.js';

const CIPHER = 'aes-256-gcm';
const [KEY_BYTES, NONCE_BYTES, TAG_BYTES] = [32, 12, 16];

/**
 * Seals what a journal hides, so that a resumed run can see it again. The key lies outside the project, is made when
 * first needed, and lasts only while the run can be resumed. Where it cannot be had, nothing is sealed or opened.
 */
export class RunKey {
  #bytes: Buffer | undefined;

  /** `file` may throw, as it does for a user with no home. */
  constructor(private readonly file: () => string) {}

  seal(text: string): string | undefined {
    const key = this.#read() ?? this.#make();
    if (!key) return undefined;
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, key, nonce);
    const body = Buffer.concat([cipher.update(deflateRawSync(text)), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64');
  }

  open(sealed: string): string | undefined {
    const key = this.#read();
    if (!key) return undefined;
    return unlessItFails(() => {
      const bytes = Buffer.from(sealed, 'base64');
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const body = decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES));
      return inflateRawSync(Buffer.concat([body, decipher.final()])).toString();
    });
  }

  destroy(): void {
    unlessItFails(() => rmSync(this.file()));
  }

  #read(): Buffer | undefined {
    this.#bytes ??= unlessItFails(() => {
      const bytes = readFileSync(this.file());
      return bytes.length === KEY_BYTES ? bytes : undefined;
    });
    return this.#bytes;
  }

  #make(): Buffer | undefined {
    unlessItFails(() => {
      mkdirSync(dirname(this.file()), { recursive: true, mode: 0o700 });
      writeFileSync(this.file(), randomBytes(KEY_BYTES), { mode: 0o600, flush: true });
    });
    return this.#read();
  }
}
