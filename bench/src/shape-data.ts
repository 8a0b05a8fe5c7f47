import { CITIES, COMPANY_NAMES, diceFor } from '@millrace/sample-api';

const SEED = 7;
const WIDTH = 300;
const DEPTH = 20;
const TEXT_LENGTH = 100_000;
const FIRST_ORDER = Date.parse('2026-01-01T00:00:00Z');
const LINES_IN_A_CHUNK = 100;

/** The text of a file with a line for each number from 1 to `rows`. */
export function* linesOf(rows: number, lineOf: (id: number) => string, header?: string) {
  let chunk = header === undefined ? '' : `${header}\n`;
  for (let id = 1; id <= rows; id++) {
    chunk += `${lineOf(id)}\n`;
    if (id % LINES_IN_A_CHUNK !== 0) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export const WIDE_COLUMNS = Array.from({ length: WIDTH }, (_, index) => `c${index}`);

/** Numbers and words by turns. */
export function wideRow(id: number): (string | number)[] {
  const { below } = diceFor(SEED, id);
  return WIDE_COLUMNS.map((_, index) => (index % 2 === 0 ? below(100_000) : `v${below(5000)}`));
}

export function deepRecord(id: number): object {
  const { below } = diceFor(SEED, id);
  let node: object = { leaf: below(1000) };
  for (let level = DEPTH; level > 0; level--) {
    node = { name: `n${below(100)}`, marks: [level, below(10)], child: node };
  }
  return { id, child: node };
}

const WORDS = ['the', 'mill', 'race,', 'turns', 'a', 'wheel.\n', 'water', 'falls', '"fast"', 'and'];
const proseDice = diceFor(SEED, 0);
const PROSE = Array.from({ length: TEXT_LENGTH / 2 }, () => WORDS[proseDice.below(WORDS.length)]);
const LONG_PROSE = PROSE.join(' ');

export function longText(id: number): string {
  const start = diceFor(SEED, id).below(TEXT_LENGTH);
  return `Text ${LONG_PROSE.slice(start, start + TEXT_LENGTH)}`;
}

const NAMES = [
  'Общество Север',
  '株式会社みどり',
  'شركة النور',
  'Εταιρεία Ήλιος',
  '한빛 상사',
] as const;
const NOTES = ['請在下午送達 🚚', 'позвонить заранее', 'कृपया जल्दी भेजें', 'โทรก่อนส่ง'] as const;
export const NON_LATIN_HEADER = '番号,имя,数量,ملاحظة';

export function nonLatinLine(id: number): string {
  const { below, pick } = diceFor(SEED, id);
  return `${id},${pick(NAMES)} ${below(900)},${below(10)},${pick(NOTES)}`;
}

/** JSON whose three ids are too long for a double. */
export function longIdsLine(id: number): string {
  const { below, pick } = diceFor(SEED, id);
  const longId = () => 8_200_000_000_000_000_001n + BigInt(below(1e9)) * 1_000_003n;
  const ids = `"id":${longId()},"accountId":${longId()},"ownerId":${longId()}`;
  return `{${ids},"city":${JSON.stringify(pick(CITIES))},"quantity":${below(10)}}`;
}

/** An order of one to eight lines, each with one to four parcels. */
export function order(id: number): object {
  const { below, pick } = diceFor(SEED, id);
  const some = <T>(most: number, make: () => T) => Array.from({ length: below(most) + 1 }, make);
  return {
    id,
    customer: pick(COMPANY_NAMES),
    contact: `Call +47 ${2000 + below(7000)}-${1000 + below(9000)} or  write to u${id}@m${below(90)}.example`,
    placedAt: new Date(FIRST_ORDER + id * 97_000).toISOString(),
    due: `${below(28) + 1}/${below(12) + 1}/2027`,
    lines: some(8, () => ({
      sku: `S${below(5000)}`,
      quantity: below(10),
      cents: 100 + below(20_000),
      parcels: some(4, () => ({ grams: below(9000) })),
    })),
  };
}
