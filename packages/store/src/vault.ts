import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { FatalError, stringifyJson, type Value } from '@millrace/kit';
import { readValue } from './rows.ts';
import { findKey, type Key, makeKeyFile } from './vault-key.ts';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const FORMAT = 'v1:';

/** Encrypts values for the database. One opens only under the label that it was sealed with. */
export class Vault {
  #key: Key | undefined;

  /** Without `key`, one is looked for when it is first needed. */
  constructor(
    private readonly keyFile: string,
    key?: Key,
  ) {
    this.#key = key;
  }

  /** Finds or makes the key now, so that a later `seal` cannot fail for the want of it. */
  prepare(): Key {
    this.#key ??= findKey(this.keyFile) ?? makeKeyFile(this.keyFile);
    return this.#key;
  }

  seal(label: string, value: Value): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.prepare().bytes, nonce).setAAD(Buffer.from(label));
    const text = Buffer.concat([cipher.update(stringifyJson(value)), cipher.final()]);
    return FORMAT + Buffer.concat([nonce, cipher.getAuthTag(), text]).toString('base64');
  }

  /** `remedy` says what to do if the key is gone for good. */
  open(label: string, sealed: string, remedy: string): Value {
    this.#key ??= findKey(this.keyFile);
    if (!this.#key) {
      throw new FatalError(
        `Cannot decrypt ${label}: MILLRACE_KEY is not set, and ${this.keyFile} is missing. Bring the key back, or ${remedy}.`,
      );
    }
    try {
      return readValue(decrypt(this.#key.bytes, label, sealed));
    } catch {
      throw new FatalError(
        `Cannot decrypt ${label} with the key in ${this.#key.source}: it was saved with another key, or has been altered. Use that key, or ${remedy}.`,
      );
    }
  }
}

function decrypt(key: Buffer, label: string, sealed: string): string {
  const bytes = Buffer.from(sealed.slice(FORMAT.length), 'base64');
  const textStart = NONCE_BYTES + TAG_BYTES;
  const nonce = bytes.subarray(0, NONCE_BYTES);
  const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES })
    .setAAD(Buffer.from(label))
    .setAuthTag(bytes.subarray(NONCE_BYTES, textStart));
  return Buffer.concat([decipher.update(bytes.subarray(textStart)), decipher.final()]).toString();
}
