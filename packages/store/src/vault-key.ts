import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { FatalError, messageOf } from '@millrace/kit';

const KEY_BYTES = 32;
const HEX_KEY = /^[\da-f]{64}$/i;
const BASE64_KEY = /^[\w+/-]{43}=?$/;

export interface Key {
  bytes: Buffer;
  /** Where it came from, for a message. */
  source: string;
}

export function findKey(file: string, given = process.env.MILLRACE_KEY): Key | undefined {
  if (given) return parseKey(given, 'MILLRACE_KEY');
  return existsSync(file) ? readKeyFile(file) : undefined;
}

/** A link appears whole and never replaces a file, so two first uses end up with the same key. */
export function makeKeyFile(file: string): Key {
  const draft = `${file}.${randomUUID()}`;
  try {
    const text = `${randomBytes(KEY_BYTES).toString('base64')}\n`;
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) {
      throw new FatalError(`Cannot make ${file}: ${messageOf(error)}. Set MILLRACE_KEY instead.`);
    }
  } finally {
    rmSync(draft, { force: true });
  }
  return readKeyFile(file);
}

function readKeyFile(file: string): Key {
  return parseKey(readFileSync(file, 'utf8'), file);
}

function parseKey(written: string, source: string): Key {
  const text = written.trim();
  if (HEX_KEY.test(text)) return { bytes: Buffer.from(text, 'hex'), source };
  if (BASE64_KEY.test(text)) return { bytes: Buffer.from(text, 'base64'), source };
  throw new FatalError(
    `${source} does not hold a key: ${KEY_BYTES} random bytes in base64 or hex, as from "openssl rand -base64 ${KEY_BYTES}".`,
  );
}
