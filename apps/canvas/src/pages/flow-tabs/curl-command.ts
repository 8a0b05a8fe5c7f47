export interface Webhook {
  url: string;
  auth: string;
  methods: readonly string[];
}

/** Stands for the secret until that is revealed. */
export const SECRET_PLACEHOLDER = 'YOUR_SECRET';

/** One word for a POSIX shell, whatever the text holds. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

interface Proof {
  /** Commands that come before `curl`. */
  steps: string[];
  /** Each is a shell word. */
  headers: string[];
}

const NOW = 'TIME=$(date +%s)';

function hexSignature(signed: string, secret: string): string {
  return `SIGNATURE=$(printf %s "${signed}" | openssl dgst -sha256 -hmac ${quoted(secret)} | sed 's/.* //')`;
}

/** How each scheme proves a call whose body is in `$BODY`. */
const SIGNERS = new Map<string, (secret: string) => Proof>([
  [
    'github',
    (secret) => ({
      steps: [hexSignature('$BODY', secret)],
      headers: ['"X-Hub-Signature-256: sha256=$SIGNATURE"'],
    }),
  ],
  [
    'stripe',
    (secret) => ({
      steps: [NOW, hexSignature('$TIME.$BODY', secret)],
      headers: ['"Stripe-Signature: t=$TIME,v1=$SIGNATURE"'],
    }),
  ],
  [
    'slack',
    (secret) => ({
      steps: [NOW, hexSignature('v0:$TIME:$BODY', secret)],
      headers: ['"X-Slack-Request-Timestamp: $TIME"', '"X-Slack-Signature: v0=$SIGNATURE"'],
    }),
  ],
  [
    'standard',
    (secret) => ({
      steps: [
        NOW,
        'ID=msg_$(openssl rand -hex 8)',
        `KEY=$(printf %s ${quoted(paddedKey(secret))} | openssl base64 -d -A | od -An -v -tx1 | tr -d ' \\n')`,
        'SIGNATURE=$(printf %s "$ID.$TIME.$BODY" | openssl dgst -sha256 -mac HMAC -macopt "hexkey:$KEY" -binary | openssl base64 -A)',
      ],
      headers: [
        '"webhook-id: $ID"',
        '"webhook-timestamp: $TIME"',
        '"webhook-signature: v1,$SIGNATURE"',
      ],
    }),
  ],
]);

/** The server takes base64 without its padding, and openssl does not. */
function paddedKey(secret: string): string {
  if (secret === SECRET_PLACEHOLDER) return `${secret}_WITHOUT_whsec_`;
  const key = secret.replace(/^whsec_/, '');
  return key.padEnd(Math.ceil(key.length / 4) * 4, '=');
}

/** A call that the webhook accepts, for a POSIX shell. A signed one also needs `openssl`. */
export function curlCommand({ url, auth, methods }: Webhook, secret = SECRET_PLACEHOLDER): string {
  const method = methods.includes('POST') ? 'POST' : (methods[0] ?? 'POST');
  const hasBody = method !== 'GET' && method !== 'HEAD';
  const body = quoted(hasBody ? '{"hello":"world"}' : '');
  const proof = SIGNERS.get(auth)?.(secret);
  const headers = [
    ...(auth === 'secret' ? [quoted(`Authorization: Bearer ${secret}`)] : []),
    ...(proof?.headers ?? []),
    ...(hasBody ? [quoted('Content-Type: application/json')] : []),
  ];
  const curl = [
    // With `-X HEAD`, curl would wait for a body.
    `curl ${method === 'HEAD' ? '--head' : `-X ${method}`} ${quoted(url)}`,
    ...headers.map((header) => `-H ${header}`),
    ...(hasBody ? [`-d ${proof ? '"$BODY"' : body}`] : []),
  ].join(' \\\n  ');
  return proof ? [`BODY=${body}`, ...proof.steps, curl].join('\n') : curl;
}
