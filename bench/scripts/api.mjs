import { get } from 'node:http';

export function getJson(url) {
  return new Promise((resolve, reject) => {
    const request = get(url, (reply) => {
      const chunks = [];
      reply.on('data', (chunk) => chunks.push(chunk));
      reply.on('end', () => resolve(JSON.parse(Buffer.concat(chunks).toString())));
    });
    request.on('error', reject);
  });
}

/** Each page of companies. The next is asked for before this one is handed over. */
export async function* companyPages(api) {
  const firstPage = `${api}/companies?limit=${process.env.PAGE_SIZE ?? 1000}`;
  let coming = getJson(firstPage);
  while (coming) {
    const { results, paging } = await coming;
    coming = paging && getJson(`${firstPage}&after=${paging.next}`);
    yield results;
  }
}
