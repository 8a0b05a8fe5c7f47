import { createReadStream, openSync, writeSync } from 'node:fs';

/** Writes the text that `textOf` gives for each line of a file to the script's output. */
export async function mapLines(input, textOf) {
  const file = openSync(process.argv[2], 'w');
  let unfinished = '';
  for await (const chunk of createReadStream(input, 'utf8')) {
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop();
    let text = '';
    for (const line of lines) text += textOf(line);
    writeSync(file, text);
  }
}

/** From JSON Lines to JSON Lines, a record for a record. */
export const mapRecords = (input, reshape) =>
  mapLines(input, (line) => `${JSON.stringify(reshape(JSON.parse(line)))}\n`);
