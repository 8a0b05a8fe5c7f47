import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';

/** Calls the job's fake service, and gives the reply's headers and text. */
export function send(method, path, body, headers = {}) {
  const { SERVICE_ORIGIN, SERVICE_TOKEN } = process.env;
  const usual = { authorization: `Bearer ${SERVICE_TOKEN}`, 'content-type': 'application/json' };
  return new Promise((resolve, reject) => {
    const options = { method, headers: { ...usual, ...headers } };
    const call = request(new URL(path, SERVICE_ORIGIN), options, async (reply) => {
      const bytes = await buffer(reply);
      const text = `${reply.headers['content-encoding'] ? gunzipSync(bytes) : bytes}`;
      if (reply.statusCode >= 400) reject(new Error(text));
      else resolve({ headers: reply.headers, text });
    });
    call.on('error', reject).end(typeof body === 'object' ? JSON.stringify(body) : body);
  });
}

export async function call(...request) {
  return JSON.parse((await send(...request)).text);
}
