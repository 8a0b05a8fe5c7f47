import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { WebhookTrigger } from '@millrace/flow';
import { asList, type Fields, textOf } from '@millrace/kit';
import { headerOf } from './headers.ts';
import { Refusal } from './refusal.ts';
import { SIGNATURE_SCHEMES, type SignatureScheme } from './signatures.ts';

export const SECRET_HEADER = 'x-millrace-secret';
export const SECRET_PARAMETER = 'secret';

const TOLERANCE_SECONDS = 5 * 60;
/** With Basic here, a browser would ask for the secret and then send it for any page. */
const CHALLENGE = { 'www-authenticate': 'Bearer' };

export interface Credentials {
  headers: IncomingHttpHeaders;
  query: Fields;
}

/** Throws a `Refusal` unless these are the bytes that were signed. */
export type BodyCheck = (bytes: Buffer) => void;

/**
 * Throws a `Refusal` for whatever the headers alone show, so that such a call's body is never
 * kept. For a signature, it gives the check that is left.
 */
export function authenticate(
  auth: Exclude<WebhookTrigger['auth'], 'none'>,
  credentials: Credentials,
  secrets: readonly string[],
  now: number,
): BodyCheck | undefined {
  if (auth !== 'secret') {
    return signatureCheck(SIGNATURE_SCHEMES[auth], credentials.headers, secrets, now);
  }
  const offered = offeredSecrets(credentials);
  if (offered.length === 0) {
    const message = `Send the webhook's secret as a Bearer token, as a Basic password, in the header ${SECRET_HEADER} or as ?${SECRET_PARAMETER}=.`;
    throw new Refusal('no-credentials', message, CHALLENGE);
  }
  // Digests have one length, so the time that this takes does not tell the secret's.
  if (anyMatch(offered.map(digestOf), secrets.map(digestOf))) return undefined;
  throw new Refusal('wrong-credentials', 'The secret is wrong.', CHALLENGE);
}

function offeredSecrets({ headers, query }: Credentials): string[] {
  const [, kind = '', token = ''] = /^(\S+) +(.+)$/.exec(headers.authorization ?? '') ?? [];
  const offered = [headerOf(headers, SECRET_HEADER), textOf(asList(query[SECRET_PARAMETER])[0])];
  if (kind.toLowerCase() === 'bearer') offered.push(token);
  if (kind.toLowerCase() === 'basic') {
    const userAndPassword = Buffer.from(token, 'base64').toString();
    offered.push(userAndPassword.slice(userAndPassword.indexOf(':') + 1));
  }
  return offered.filter((secret) => secret !== '');
}

function signatureCheck(
  scheme: SignatureScheme,
  headers: IncomingHttpHeaders,
  secrets: readonly string[],
  now: number,
): BodyCheck {
  const claim = scheme.claimOf(headerOf(headers, scheme.header), headers);
  if (claim.signatures.length === 0) {
    throw new Refusal('no-credentials', `The call has no signature in ${scheme.header}.`);
  }
  if (claim.timestamp !== undefined) checkTimestamp(claim.timestamp, now);

  const keys = secrets.flatMap((secret) => (scheme.keyOf ? (scheme.keyOf(secret) ?? []) : secret));
  const offered = claim.signatures.map((signature) => Buffer.from(signature, scheme.encoding));
  return (bytes) => {
    // Node reads a header's bytes as Latin-1, so this gives back the ones that were signed.
    const sign = (key: Buffer | string) =>
      createHmac('sha256', key).update(claim.prefix, 'latin1').update(bytes).digest();
    if (anyMatch(offered, keys.map(sign))) return;
    throw new Refusal('wrong-credentials', 'The signature does not match the body and the secret.');
  };
}

function checkTimestamp(timestamp: string, now: number): void {
  if (!/^\d+$/.test(timestamp)) {
    throw new Refusal('bad-timestamp', 'The signature has no timestamp in Unix seconds.');
  }
  if (Math.abs(Math.floor(now / 1000) - Number(timestamp)) > TOLERANCE_SECONDS) {
    const message = `The signature's timestamp is over ${TOLERANCE_SECONDS / 60} minutes from the server's time.`;
    throw new Refusal('bad-timestamp', message);
  }
}

function anyMatch(offered: readonly Buffer[], right: readonly Buffer[]): boolean {
  return offered.some((one) =>
    right.some((other) => one.length === other.length && timingSafeEqual(one, other)),
  );
}

function digestOf(secret: string): Buffer {
  return createHash('sha256').update(secret).digest();
}
