import {
  asList,
  entriesOf,
  excerpt,
  type Fields,
  fieldReader,
  keysOf,
  mergeFields,
  textOf,
  withField,
} from '@millrace/kit';
import { reportsFailure } from '@millrace/kit/http';
import { recordsPathOf } from '../records-path.ts';
import { changeFieldOf, identityOf } from './change-field.ts';
import { countedGuesses, isPosition } from './counted-paging.ts';
import type { FirstPage, Guess } from './guess.ts';
import { namedGuesses } from './named-paging.ts';
import { asTemplate, ignoreFailure, type Probe, ProbeFailure, without } from './probe.ts';
import { plain, queryOf, withParameter } from './query.ts';

const MOST_TRIALS = 6;
const NAMES_PAGE_SIZE = /^(?:limit|perpage|pagesize|maxresults|top|count|size)$/;
const NAMES_CURSOR = /^(?:cursor|pagetoken|skiptoken)$/;

export interface ListProposal {
  /** Those that were given, with `records` and `paging`. */
  settings: Fields;
  /** On the first page. */
  count: number;
  isConfirmed: boolean;
  /** Query parameters that would have started the list partway. */
  removed: string[];
  changeField: string | undefined;
}

interface Found {
  paging: Fields;
  isConfirmed: boolean;
}

export async function proposeList(given: Fields, probe: Probe): Promise<ListProposal> {
  const page = await firstPageOf(without(given, ['records', 'paging']), probe);
  const found = await findPaging(page, probe);
  const removed = found ? startingPoints(page.settings, found.paging) : [];
  const query = without(queryOf(page.settings), removed);
  const request =
    keysOf(query).length > 0
      ? withField(page.settings, 'query', query)
      : without(page.settings, ['query']);
  return {
    settings: found ? withField(request, 'paging', found.paging) : request,
    count: page.records.length,
    isConfirmed: found?.isConfirmed ?? false,
    removed,
    changeField: changeFieldOf(page.records)?.path,
  };
}

async function firstPageOf(settings: Fields, probe: Probe): Promise<FirstPage> {
  const reply = await probe.reply(settings);
  const { body } = reply;
  if (Array.isArray(body)) return { settings, reply, records: body };

  const path = recordsPathOf(body);
  const records = path === undefined ? [] : asList(fieldReader(path)(body));
  if (records.length === 0 && reportsFailure(body)) {
    throw new ProbeFailure(`The API reports a failure: ${excerpt(body, 200)}`);
  }
  if (path === undefined) {
    throw new ProbeFailure(
      'The reply holds no list of records. To fetch one object, use an "HTTP request" block.',
    );
  }
  return { settings: withField(settings, 'records', path), reply, records };
}

async function findPaging(whole: FirstPage, probe: Probe): Promise<Found | undefined> {
  const canBeTried = ({ isStated, second }: Guess) => isStated || second !== undefined;
  const isTelling = namedGuesses(whole).some(canBeTried);
  const page = (isTelling ? undefined : await shortPageOf(whole, probe)) ?? whole;
  const guesses = [...namedGuesses(page), ...countedGuesses(page)];

  const named = guesses.filter((guess) => guess.paging.type === 'cursor' || guess.isStated);
  const counted = guesses.filter((guess) => !named.includes(guess));
  const trials = [...named.slice(0, MOST_TRIALS - 2), ...counted].slice(0, MOST_TRIALS);
  for (const guess of trials.filter(canBeTried)) {
    if (guess.isStated || (await leadsOn(guess, page, probe))) {
      return { paging: guess.paging, isConfirmed: true };
    }
  }
  const likeliest = guesses.find(({ isBlind }) => !isBlind);
  return likeliest && { paging: likeliest.paging, isConfirmed: false };
}

/** A list that fits on one page may hide how it goes on, until it is asked for one record. */
async function shortPageOf(whole: FirstPage, probe: Probe): Promise<FirstPage | undefined> {
  if (whole.records.length < 2) return undefined;
  const size = keysOf(queryOf(whole.settings)).find((name) => NAMES_PAGE_SIZE.test(plain(name)));
  const settings = withParameter(whole.settings, size ?? 'limit', 1);
  const page = await firstPageOf(settings, probe).catch(ignoreFailure);
  return page?.records.length === 1 ? page : undefined;
}

/** Whether the second page, as this guess would fetch it, is another than the first. */
async function leadsOn({ paging, second }: Guess, page: FirstPage, probe: Probe): Promise<boolean> {
  if (second === undefined || page.records.length === 0) return false;
  const onePage = mergeFields(paging, {
    first: asTemplate(second),
    maxPages: 1,
    ...(paging.type !== 'cursor' && { realign: false }),
  });
  const settings = withField(page.settings, 'paging', onePage);
  const records = await probe.records(settings).catch(ignoreFailure);
  if (!records) return false;
  const known = new Set(page.records.map(identityOf));
  const repeats = records.filter((record) => known.has(identityOf(record))).length;
  // A cursor may be inclusive. An empty page shows as well that the parameter was understood.
  return repeats === 0 || (repeats === 1 && records.length > 1);
}

function startingPoints(settings: Fields, paging: Fields): string[] {
  return entriesOf(queryOf(settings))
    .filter(([name, value]) => {
      if (isPosition(name, value) && paging.type !== 'cursor') return Number(value) > 1;
      return name === textOf(paging.param) || NAMES_CURSOR.test(plain(name));
    })
    .map(([name]) => name);
}
