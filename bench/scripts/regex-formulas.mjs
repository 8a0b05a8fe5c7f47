import { mapRecords } from './map-lines.mjs';

await mapRecords('orders.jsonl', ({ id, contact }) => ({
  id,
  domain: /@([\w.]+)/.exec(contact)[1],
  isMobile: /\+47 [49]/.test(contact),
  masked: contact.replace(/(\d{4})-\d{4}/g, '$1-xxxx'),
  words: contact.split(/\s+/).length,
  titled: contact.replace(/\b[ow]/g, (found) => found.toUpperCase()),
}));
