const HOOK = { type: 'webhook', auth: 'none' };

/** The flows that the soak publishes, by id. Those that are queued tell `receiver` of each call. */
export function soakFlows(api: string, receiver: string) {
  const tell = (from?: string) => ({
    type: 'http.request',
    from,
    with: { method: 'POST', url: `${receiver}/{{ body.id }}` },
  });
  const companies = {
    type: 'http.list',
    with: {
      url: `${api}/companies`,
      query: { limit: 100, updatedSince: '{{ $pointer }}' },
      records: 'results',
      paging: { type: 'cursor', next: 'paging.next', param: 'after' },
      incremental: { field: 'updatedAt' },
    },
  };
  return {
    direct: {
      version: 1,
      triggers: { call: HOOK },
      blocks: {
        shaped: { type: 'map', with: { fields: { id: 'body.id' } } },
        answer: { type: 'respond', from: 'shaped' },
      },
    },
    queued: {
      version: 1,
      triggers: { call: HOOK },
      blocks: {
        coded: { type: 'code', with: { code: 'function each(call) { return call; }' } },
        noted: { type: 'log', from: 'coded', with: { message: 'Call {{ body.id }}' } },
        tell: tell('coded'),
      },
    },
    batched: {
      version: 1,
      triggers: { call: { ...HOOK, batch: { count: 50, seconds: 3 } } },
      blocks: { tell: tell() },
    },
    sync: {
      version: 1,
      triggers: { often: { type: 'schedule', every: '5s' } },
      blocks: {
        companies,
        file: {
          type: 'file.write',
          from: 'companies',
          with: { path: 'companies.jsonl', mode: 'merge', key: 'id' },
        },
      },
    },
  };
}

/** Each edit differs, as an editor's do, so that a cache with no bound would show. */
export function editedDraft(api: string, edit: number) {
  return {
    version: 1,
    blocks: {
      companies: {
        type: 'http.list',
        with: { url: `${api}/companies`, query: { limit: 50, edit }, records: 'results' },
      },
      shaped: { type: 'map', from: 'companies', with: { fields: { id: `id + ${edit}` } } },
      worded: {
        type: 'template',
        from: 'shaped',
        with: { template: `Edit ${edit} of {{ id }}`, into: 'text' },
      },
    },
  };
}
