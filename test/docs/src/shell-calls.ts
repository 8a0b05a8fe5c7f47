import { parse } from 'shell-quote';

/** The words of each command in a script. Variables stay as they are written. */
export function callsIn(script: string): string[][] {
  const lines = script.replaceAll('\\\n', ' ').replaceAll('$(', '; ').split('\n');
  return lines.flatMap(callsInLine).filter((words) => words.length > 0);
}

function callsInLine(line: string): string[][] {
  const calls: string[][] = [[]];
  // The parser takes only a plain name in braces.
  for (const token of parse(line.replace(/\$\{@.*?\}/g, ''), (name) => `$${name}`)) {
    if (typeof token === 'string') calls.at(-1)?.push(token);
    else if ('pattern' in token) calls.at(-1)?.push(token.pattern);
    else calls.push([]);
  }
  return calls.map((words) =>
    words.slice(
      Math.max(
        0,
        words.findIndex((word) => !/^\w+=/.test(word)),
      ),
    ),
  );
}
