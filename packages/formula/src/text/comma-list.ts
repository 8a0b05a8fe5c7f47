/** The items of a line such as `a, b, "c, d"`, quoted as in a CSV. Blank ones are left out. */
export function splitList(line: string, separator = ','): string[] {
  const item = new RegExp(
    `[^\\S\\t]*(?:"((?:[^"]|"")*)"[^\\S\\t]*(?=${separator}|$)|([^${separator}]+))`,
    'g',
  );
  return [...line.matchAll(item)].flatMap(([, quoted, plain = '']) => {
    if (quoted !== undefined) return [quoted.replaceAll('""', '"')];
    return plain.trim() === '' ? [] : [plain.trim()];
  });
}

export function joinList(items: readonly string[]): string {
  const needsQuotes = (item: string) => /^$|^\s|\s$|[",]/.test(item);
  return items
    .map((item) => (needsQuotes(item) ? `"${item.replaceAll('"', '""')}"` : item))
    .join(', ');
}
