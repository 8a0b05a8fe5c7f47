import { mapLines } from './map-lines.mjs';
import { quote } from './quote.mjs';

let isFirst = true;
await mapLines('texts.jsonl', (line) => {
  const { id, body } = JSON.parse(line);
  const heading = isFirst ? 'id,opening,isFast,body\n' : '';
  isFirst = false;
  return `${heading}${id},${quote(body.slice(0, 20))},${body.includes('fast')},${quote(body)}\n`;
});
