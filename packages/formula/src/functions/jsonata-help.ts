import type { FunctionHelp } from './define.ts';

export type BriefHelp = Pick<FunctionHelp, 'name' | 'signature' | 'description'>;

const DESCRIPTIONS = {
  '$abs(number)': 'The number without its sign.',
  '$append(list, more)': 'One list with the items of both.',
  '$assert(test, message?)': 'Fails the record with the message unless the test is true.',
  '$average(numbers)': 'The mean of a list of numbers.',
  '$base64decode(base64)': 'Reads Base64 as Latin-1 text. `$fromBase64` reads any text.',
  '$base64encode(text)': 'Writes Latin-1 text as Base64. `$toBase64` takes any text.',
  '$boolean(value)': 'False for 0, null, empty text and an empty list or object; otherwise true.',
  '$ceil(number)': 'Rounds up to a whole number.',
  '$clone(value)': 'A deep copy of an object or a list.',
  '$contains(text, pattern)': 'Whether the text holds other text, or matches a regular expression.',
  '$count(list)': 'How many items a list has. A missing one has 0.',
  '$decodeUrl(url)': 'Undoes the percent-encoding of a whole URL.',
  '$decodeUrlComponent(text)': 'Undoes the percent-encoding of one part of a URL.',
  '$distinct(list)': 'The list without its repeats.',
  '$each(object, function)': 'A list of what `function($value, $key)` gives for each field.',
  '$encodeUrl(url)': 'Percent-encodes a whole URL, leaving signs such as `/` and `?`.',
  '$encodeUrlComponent(text)': 'Percent-encodes text for use as one part of a URL.',
  '$error(message?)': 'Fails the record with this message.',
  '$eval(formula, context?)': 'Works out a formula that is given as text.',
  '$exists(value)': 'Whether there is a value at all. Null counts as one.',
  '$filter(list, function)': 'The items for which `function($item, $position)` is true.',
  '$floor(number)': 'Rounds down to a whole number.',
  '$formatBase(number, base?)': 'Writes a whole number in a base from 2 to 36.',
  '$formatInteger(number, picture)':
    "Writes a whole number by a picture: `'000'` pads, `'w'` gives words and `'I'` Roman numerals.",
  '$formatNumber(number, picture, options?)': "Writes a number by a picture such as `'#,##0.00'`.",
  '$fromMillis(milliseconds, picture?, offset?)':
    'Milliseconds since 1970 as a date, in ISO 8601 unless a picture is given.',
  '$join(texts, separator?)': 'Joins a list of texts into one.',
  '$keys(object)': "The names of an object's fields.",
  '$length(text)': 'How many characters the text has. For a list, use `$count`.',
  '$lookup(object, key)': 'The field that has this name.',
  '$lowercase(text)': 'The text in small letters.',
  '$map(list, function)': 'What `function($item, $position)` gives for each item.',
  '$match(text, regex, limit?)':
    'Each match of a regular expression, as `match`, `index` and `groups`.',
  '$max(numbers)': 'The largest number of a list.',
  '$merge(objects)': 'One object from a list of them. Of two fields with one name, the later wins.',
  '$millis()': 'The present moment, as milliseconds since 1970.',
  '$min(numbers)': 'The smallest number of a list.',
  '$not(value)': 'True if the value counts as false. A missing value stays missing.',
  '$now(picture?, offset?)': 'The present moment, in ISO 8601 unless a picture is given.',
  '$number(value)': 'Turns text into a number, and fails if it is not one.',
  '$pad(text, width, filler?)':
    'Fills text up to a width: on the right, or on the left if the width is negative.',
  '$parseInteger(text, picture)': 'Reads a whole number that is written as `$formatInteger` would.',
  '$power(base, exponent)': 'The base raised to the exponent.',
  '$random()': 'A random number from 0 up to, but not including, 1.',
  '$reduce(list, function, start?)': 'Folds a list into one value with `function($total, $item)`.',
  '$replace(text, pattern, replacement, limit?)':
    'Replaces each occurrence of some text or of a regular expression.',
  '$reverse(list)': 'The list from last to first.',
  '$round(number, decimals?)':
    'Rounds, taking a half to the even neighbour. `$roundHalfUp` takes it away from zero.',
  '$shuffle(list)': 'The list in a random order.',
  '$sift(object, function)': 'The fields for which `function($value, $key)` is true.',
  '$single(list, function?)':
    'The one item for which `function($item)` is true. None, or several, is an error.',
  '$sort(list, function?)':
    'Sorts numbers or texts upwards, or so that `$a` follows `$b` where `function($a, $b)` is true.',
  '$split(text, separator, limit?)':
    'Cuts text into a list at each separator or match of a regular expression.',
  '$spread(object)': 'A list with an object of one field for each field.',
  '$sqrt(number)': 'The square root.',
  '$string(value, isIndented?)':
    'A value as text. Lists and objects become JSON, and null becomes `null`.',
  '$substring(text, start, length?)':
    'Part of the text, counted from 0. A negative start counts from the end.',
  '$substringAfter(text, mark)':
    'What follows the first mark, or all of the text if there is none.',
  '$substringBefore(text, mark)':
    'What comes before the first mark, or all of the text if there is none.',
  '$sum(numbers)': 'The total of a list of numbers.',
  '$toMillis(date, picture?)': 'A date as milliseconds since 1970.',
  '$trim(text)': 'Drops white space from both ends, and makes each run of it inside one space.',
  '$type(value)': 'One of `string`, `number`, `boolean`, `null`, `array`, `object` and `function`.',
  '$uppercase(text)': 'The text in capitals.',
  '$zip(list, more…)': 'Pairs up the items of lists by position, as far as the shortest goes.',
};

/** What the editor shows for JSONata's own functions. */
export const jsonataHelp: readonly BriefHelp[] = Object.entries(DESCRIPTIONS).map(
  ([signature, description]) => ({
    name: signature.slice(1, signature.indexOf('(')),
    signature,
    description,
  }),
);
