import { csvToLines } from './csv-to-lines.mjs';

csvToLines('texts.csv', ([id, body]) => `${JSON.stringify({ id, length: body.length, body })}\n`);
