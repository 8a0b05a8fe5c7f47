import type { IncomingHttpHeaders } from 'node:http';
import { headerOf } from './headers.ts';

/** What a call's headers say of its signature. */
export interface Claim {
  /** A sender that is changing its secret signs with each. */
  signatures: string[];
  /** What is signed ahead of the body. */
  prefix: string;
  /** Unix seconds. Absent in a scheme that has none. */
  timestamp?: string;
}

/** Each is an HMAC with SHA-256. */
export interface SignatureScheme {
  /** The header with the signatures. */
  header: string;
  encoding: 'hex' | 'base64';
  claimOf(signatureHeader: string, headers: IncomingHttpHeaders): Claim;
  /** The HMAC's key, where that is not the secret's own text. Nothing if it has none. */
  keyOf?(secret: string): Buffer | undefined;
  /** Where the sender puts an event's id in the starting record. */
  eventId: string;
}

/** A secret that is not base64 decodes to a few bytes or none, and anyone could sign with those. */
const SHORTEST_KEY_BYTES = 16;

export const SIGNATURE_SCHEMES = {
  github: {
    header: 'x-hub-signature-256',
    encoding: 'hex',
    claimOf: (header) => ({ signatures: valuesAfter('sha256=', header, ','), prefix: '' }),
    eventId: 'headers.x-github-delivery',
  },
  stripe: {
    header: 'stripe-signature',
    encoding: 'hex',
    claimOf(header) {
      const [timestamp = ''] = valuesAfter('t=', header, ',');
      return { signatures: valuesAfter('v1=', header, ','), prefix: `${timestamp}.`, timestamp };
    },
    eventId: 'body.id',
  },
  slack: {
    header: 'x-slack-signature',
    encoding: 'hex',
    claimOf(header, headers) {
      const timestamp = headerOf(headers, 'x-slack-request-timestamp');
      return { signatures: valuesAfter('v0=', header, ','), prefix: `v0:${timestamp}:`, timestamp };
    },
    eventId: 'body.event_id',
  },
  standard: {
    header: 'webhook-signature',
    encoding: 'base64',
    claimOf(header, headers) {
      const timestamp = headerOf(headers, 'webhook-timestamp');
      const prefix = `${headerOf(headers, 'webhook-id')}.${timestamp}.`;
      return { signatures: valuesAfter('v1,', header, ' '), prefix, timestamp };
    },
    keyOf(secret) {
      const base64 = /^(?:whsec_)?([A-Za-z0-9+/]+={0,2})$/.exec(secret)?.[1];
      const key = Buffer.from(base64 ?? '', 'base64');
      return key.length >= SHORTEST_KEY_BYTES ? key : undefined;
    },
    eventId: 'headers.webhook-id',
  },
} satisfies Record<string, SignatureScheme>;

function valuesAfter(label: string, header: string, separator: string): string[] {
  return header
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => item.startsWith(label))
    .map((item) => item.slice(label.length));
}
