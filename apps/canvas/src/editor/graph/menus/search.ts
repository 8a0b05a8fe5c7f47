export interface Searchable {
  title: string;
  group: string;
  description?: string;
  keywords?: string;
}

/** Those that hold every word, by group. Better matches come first, and so do their groups. */
export function searched<Item extends Searchable>(
  items: readonly Item[],
  query: string,
): Map<string, Item[]> {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = items
    .map((item) => ({ item, score: scoreOf(item, words) }))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score);
  const groups = new Map<string, Item[]>();
  for (const { item } of ranked) groups.set(item.group, [...(groups.get(item.group) ?? []), item]);
  return groups;
}

function scoreOf(item: Searchable, words: readonly string[]): number {
  if (words.length === 0) return 1;
  const title = item.title.toLowerCase();
  const names = `${title} ${item.keywords ?? ''}`.toLowerCase();
  const all = `${names} ${item.group} ${item.description ?? ''}`.toLowerCase();
  const holdsWords = (text: string) => words.every((word) => text.includes(word));
  const phrase = words.join(' ');
  const tests = [holdsWords(all), holdsWords(names), holdsWords(title)];
  return [...tests, title.startsWith(phrase), title === phrase].filter(Boolean).length;
}
