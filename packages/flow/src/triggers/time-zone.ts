import { closest } from '../suggest.ts';

export function zoneMistake(zone: string): string | undefined {
  if (zone === 'UTC') return undefined;
  // The list is far quicker to get than a first formatter, but lacks zones' other names.
  const listed = Intl.supportedValuesOf('timeZone');
  if (listed.includes(zone) || isOtherName(zone)) return undefined;
  const city = `/${zone.toLowerCase().replaceAll(' ', '_')}`;
  const likely = listed.find((name) => name.toLowerCase().endsWith(city)) ?? closest(zone, listed);
  const hint = likely ? `Did you mean "${likely}"?` : 'A zone has a name such as "Europe/Paris".';
  return `There is no time zone "${zone}". ${hint}`;
}

function isOtherName(zone: string): boolean {
  // Only some runtimes take "+02:00", and "BST" would be read as Bangladesh.
  if (!zone.includes('/') && !/^(utc|gmt)$/i.test(zone)) return false;
  try {
    new Intl.DateTimeFormat('en-US', { timeZone: zone });
    return true;
  } catch {
    return false;
  }
}
