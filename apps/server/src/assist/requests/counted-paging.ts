/* Guesses at paging by offset or page number. */
import { entriesOf, isFields, textOf, type Value } from '@millrace/kit';
import { fieldsIn } from '@millrace/kit/http';
import type { FirstPage, Guess } from './guess.ts';
import { lastStepOf, plain, queryOf } from './query.ts';

const NAMES_OFFSET = /^(?:(?:page)?offset|skip|start(?:at|index)?)$/;
const NAMES_PAGE = /^(?:page(?:number|num|no|index)?|currentpage)$/;
/** Unlike a cursor's, such a name is a sign of paging only with a small whole number. */
const IS_COUNT = /^\d{1,7}$/;

export function isPosition(name: string, value: Value): boolean {
  const isNamedSo = NAMES_OFFSET.test(plain(name)) || NAMES_PAGE.test(plain(name));
  return isNamedSo && IS_COUNT.test(textOf(value));
}

/** Those that the request or the reply points to, and then the usual names. */
export function countedGuesses({ settings, reply, records }: FirstPage): Guess[] {
  const asked = [queryOf(settings), settings.body].filter(isFields).flatMap(entriesOf);
  const echoed = [...fieldsIn(reply.body)].map(([path, value]): [string, Value] => [
    lastStepOf(path).replace(/^current_?page$/i, 'page'),
    value,
  ]);

  function guessAt([param, position]: [string, Value]): Guess {
    const byOffset = NAMES_OFFSET.test(plain(param));
    const first = Number(position);
    // Left alone, offsets start at 0, and the block asks the API where pages do.
    const isWorthStating = byOffset ? first === 1 : first <= 1;
    return {
      paging: { type: byOffset ? 'offset' : 'page', param, ...(isWorthStating && { first }) },
      second: first + (byOffset ? records.length : 1),
    };
  }

  const signs = [...asked, ...echoed].filter(([name, value]) => isPosition(name, value));
  const isOData = isFields(reply.body) && '@odata.context' in reply.body;
  const blind: Guess[] = [
    { paging: { type: 'offset', param: isOData ? '$skip' : 'offset' }, second: records.length },
    { paging: { type: 'page', param: 'page' }, second: 2 },
  ];
  const guesses = [...signs.map(guessAt), ...blind.map((guess) => ({ ...guess, isBlind: true }))];
  return guesses.filter(
    ({ paging }, at) => guesses.findIndex((other) => other.paging.param === paging.param) === at,
  );
}
