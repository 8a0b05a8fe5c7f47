import { routeTable } from '@millrace/server/api/route-table';
import { expect, test } from 'vitest';
import { examplesOf } from './coverage.ts';
import { inlineCodeOf, WRITTEN_PAGES } from './manual.ts';
import { callsIn } from './shell-calls.ts';

interface Request {
  method: string;
  path: string;
  body?: string;
}

const routes = await routeTable();

function mistakesIn({ method, path, body }: Request): string[] {
  const route = routes.find((each) => {
    const pattern = new RegExp(`^${each.path.replace(/:\w+|\{\w+\}/g, '[^/]+')}(\\?|$)`);
    return each.method.toUpperCase() === method && pattern.test(path);
  });
  if (!route) return [`There is no ${method} ${path}`];
  // A body that the shell fills in, or reads from a file, cannot be judged here.
  if (!body?.startsWith('{') || body.includes('"$')) return [];
  const error = route.body?.safeParse(JSON.parse(body)).error;
  return error ? [`${method} ${path}: ${error.message}`] : [];
}

/** A call by `curl`, or by the function `api METHOD PATH` that the manual defines. */
function requestsBy([program, ...words]: string[]): Request[] {
  const after = (flag: string) =>
    words.includes(flag) ? words[words.indexOf(flag) + 1] : undefined;
  const body = after('-d');
  if (program === 'api' && words.length > 0)
    return [{ method: words[0], path: `/api/${words[1]}`, body }];
  const [path] = (program === 'curl' && words.join(' ').match(/\/api\/\S+/)) || [];
  return path ? [{ method: after('-X') ?? (body ? 'POST' : 'GET'), path, body }] : [];
}

function requestsIn(text: string): Request[] {
  const [, method, path, body] = /^([A-Z]+) (\/api\/\S+)\s*(.*)$/s.exec(text) ?? [];
  return method ? [{ method, path, body }] : [];
}

const scripts = examplesOf('shell')
  .map(({ place, text }) => ({ place, requests: callsIn(text).flatMap(requestsBy) }))
  .filter(({ requests }) => requests.length > 0);

test.each(scripts)('$place calls routes that exist, with bodies that they take', ({ requests }) => {
  expect(requests.flatMap(mistakesIn)).toEqual([]);
});

test.each(examplesOf('request'))('$place is a request that a route takes', ({ text }) => {
  expect(requestsIn(text).map(mistakesIn)).toEqual([[]]);
});

test.each(WRITTEN_PAGES)('the routes in the text of $path exist', (page) => {
  expect(inlineCodeOf(page).flatMap(requestsIn).flatMap(mistakesIn)).toEqual([]);
});

test.each(['api GET nothing', `api POST flows -d '{"id": 7}'`, 'curl -X PUT $URL/api/runs'])(
  'a wrong request is found: %s',
  (script) => {
    expect(callsIn(script).flatMap(requestsBy).flatMap(mistakesIn)).toHaveLength(1);
  },
);
