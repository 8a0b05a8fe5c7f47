/* Reads the two notations that a walkthrough shows: a command's output, and an edit. */

/** Columns are as wide as their figures, and times vary. */
export function steady(output: string): string {
  const lines = output.trim().split('\n');
  return lines
    .map((line) =>
      line
        .trim()
        .replace(/ +/g, ' ')
        .replace(/\b\d+\.\d\d(?= |$)/g, '0'),
    )
    .join('\n');
}

/** `…` stands for any text on its line, and alone for any lines. */
export function outputPattern(shown: string): RegExp {
  const escaped = steady(shown).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/^…\n/gm, '(?:.*\n)*').replaceAll('…', '.*')}$`);
}

/** Hunks are parted by `@@` and have no line numbers, so each must fit in exactly one place. */
export function edited(text: string, diff: string): string {
  return diff.split('\n@@\n').reduce((current, hunk) => {
    const without = (sign: string) =>
      hunk
        .split('\n')
        .flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1)))
        .join('\n');
    const around = current.split(without('+'));
    if (around.length !== 2) throw new Error(`This fits ${around.length - 1} places:\n${hunk}`);
    return around.join(without('-'));
  }, text);
}
