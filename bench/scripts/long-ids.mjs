import { mapLines } from './map-lines.mjs';

// `JSON.parse` would round the ids, so they are put in quotes first.
const LONG_ID = /("(?:id|accountId|ownerId)":)(\d+)/g;

await mapLines('long-ids.jsonl', (line) => {
  const { id, accountId, ownerId, city, quantity } = JSON.parse(line.replace(LONG_ID, '$1"$2"'));
  if (quantity <= 0 || accountId === ownerId) return '';
  return `{"id":${id},"accountId":${accountId},"key":${JSON.stringify(`${city}:${ownerId}`)}}\n`;
});
