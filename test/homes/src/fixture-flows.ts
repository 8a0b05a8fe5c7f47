const companies = {
  type: 'sql.query',
  with: { connection: 'crm', sql: 'SELECT * FROM companies', incremental: { field: 'updated_at' } },
};

/** By id, in the order in which a server lists them after a restart. */
export const FLOWS = {
  hooked: {
    triggers: { call: { type: 'webhook' } },
    blocks: {
      note: { type: 'log', with: { message: '{{ body.note }}' } },
      order: { type: 'map', from: 'note', with: { fields: { id: 'body.id' } } },
      typed: { type: 'conform', from: 'order', onError: 'warn', with: { dictionary: 'orders@1' } },
    },
  },
  loaded: {
    blocks: {
      companies,
      save: {
        type: 'sql.write',
        from: 'companies',
        with: {
          connection: 'warehouse',
          table: 'companies',
          mode: 'insert',
          onFull: 'replace',
          create: true,
        },
      },
    },
  },
  merged: {
    blocks: {
      companies,
      save: {
        type: 'file.write',
        from: 'companies',
        with: { path: 'companies.csv', mode: 'merge', key: 'id' },
      },
    },
  },
  nightly: {
    triggers: { night: { type: 'schedule', cron: '0 2 * * *', timezone: 'UTC' } },
    blocks: { sites: { type: 'reference.read', with: { table: 'sites' } } },
  },
};
