/* For tests: small lists in the shapes of well-known APIs. Each heeds only its own parameters. */
import type { Fields } from '@millrace/kit';
import { type Answer, respond, type SeenRequest } from '@millrace/kit/fake-api';

export const ROW_COUNT = 12;
const PAGE_SIZE = 5;
const FIRST_CHANGE = Date.parse('2026-03-01T00:00:00Z');

const IDS = Array.from({ length: ROW_COUNT }, (_, index) => index + 1);
export const changeOf = (id: number) => new Date(FIRST_CHANGE + id * 3_600_000).toISOString();

function pageFrom(start: number, { since = '', size = PAGE_SIZE } = {}) {
  const ids = IDS.filter((id) => since === '' || Date.parse(changeOf(id)) >= Date.parse(since));
  const end = start + size;
  return { ids: ids.slice(start, end), next: end < ids.length ? end : undefined };
}

const countIn = (text: string | undefined) => Number(text?.replace(/\D/g, '') ?? 0);
const own = ({ headers }: SeenRequest) => `http://${headers.host}/list`;

interface Shape {
  request?: Fields;
  answer(request: SeenRequest): Answer;
}

export const APIS = {
  hubSpot: {
    answer(request) {
      const { ids, next } = pageFrom(countIn(request.query.after));
      const results = ids.map((id) => ({ id: `${id}`, updatedAt: changeOf(id), properties: {} }));
      const paging = { next: { after: `${next}`, link: `${own(request)}?after=${next}` } };
      return { results, ...(next && { paging }) };
    },
  },
  stripe: {
    answer({ query: { starting_after, limit, ...unknown } }) {
      if (Object.keys(unknown).length > 0) return respond(400, { error: 'Unknown parameter.' });
      const { ids, next } = pageFrom(countIn(starting_after), {
        size: countIn(limit) || PAGE_SIZE,
      });
      const data = ids.map((id) => ({ id: `cus_${id}`, created: 1_772_000_000 + id }));
      return { object: 'list', url: '/v1/customers', has_more: next !== undefined, data };
    },
  },
  gitHub: {
    answer(request) {
      const { page = '1', since } = request.query;
      const { ids, next } = pageFrom((countIn(page) - 1) * PAGE_SIZE, { since });
      const link = `<${own(request)}?page=${countIn(page) + 1}>; rel="next"`;
      const milestone = { updated_at: changeOf(0) };
      const issues = ids.map((id) => ({ id, milestone, labels: [], updated_at: changeOf(id) }));
      return respond(200, issues, next ? { link } : {});
    },
  },
  salesforce: {
    answer({ target }) {
      const { ids, next } = pageFrom(countIn(/-(\d+)$/.exec(target)?.[1]));
      const records = ids.map((id) => ({
        Id: `001${id}`,
        LastModifiedDate: changeOf(id).replace('Z', '+0000'),
        SystemModstamp: changeOf(id).replace('Z', '+0000'),
      }));
      const more = next && { nextRecordsUrl: `/services/data/query/01g-${next}` };
      return { totalSize: ROW_COUNT, done: !next, ...more, records };
    },
  },
  slack: {
    answer({ query }) {
      const { ids, next } = pageFrom(countIn(query.cursor));
      const members = ids.map((id) => ({ id: `U${id}`, updated: Date.parse(changeOf(id)) / 1000 }));
      const response_metadata = { next_cursor: next ? `dXNlcg${next}=` : '', warnings: [] };
      return { ok: true, members, response_metadata };
    },
  },
  oData: {
    answer(request) {
      const { $skiptoken, $filter } = request.query;
      const since = $filter?.replace('ModifiedOn ge ', '');
      const { ids, next } = pageFrom(countIn($skiptoken), { since });
      const more = next && { '@odata.nextLink': `${own(request)}?$skiptoken=${next}` };
      const value = ids.map((id) => ({ ID: id, ModifiedOn: changeOf(id) }));
      return { '@odata.context': '$metadata#Items', value, ...more };
    },
  },
  google: {
    answer({ query }) {
      const { ids, next } = pageFrom(countIn(query.pageToken));
      // Were the token ever taken for a template, it would fail.
      return { files: ids.map((id) => ({ id })), ...(next && { nextPageToken: `{{ ${next}` }) };
    },
  },
  jira: {
    answer({ query }) {
      const startAt = countIn(query.startAt);
      return { startAt, total: ROW_COUNT, issues: pageFrom(startAt).ids.map((id) => ({ id })) };
    },
  },
  jsonApi: {
    answer(request) {
      const { ids, next } = pageFrom(countIn(request.query['page[offset]']));
      const links = { prev: null, next: next ? `${own(request)}?page[offset]=${next}` : null };
      return { included: IDS.map((id) => ({ id })), data: ids.map((id) => ({ id })), links };
    },
  },
  graphql: {
    request: {
      method: 'POST',
      body: { query: 'query ($from: String) { orders(after: $from) { nodes { id } } }' },
    },
    answer({ body }) {
      const { ids, next } = pageFrom(countIn(JSON.parse(body).variables?.from));
      const pageInfo = { endCursor: `c${ids.at(-1)}`, hasNextPage: next !== undefined };
      return { data: { orders: { nodes: ids.map((id) => ({ id })), pageInfo } } };
    },
  },
  numberedList: {
    answer: ({ query: { page = '1' } }) =>
      pageFrom(Math.max(0, countIn(page) - 1) * PAGE_SIZE).ids.map((id) => ({ id })),
  },
  bareList: { answer: () => IDS.map((id) => ({ id })) },
} satisfies Record<string, Shape>;
