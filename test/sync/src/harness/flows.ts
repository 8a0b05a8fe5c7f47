import type { WriteMode } from './steps.ts';

export const PAGE_SIZE = 100;

/** Each has a folder named after its mode, by which the traps know it. */
const OUTPUTS: Readonly<Record<WriteMode, object>> = {
  replace: { path: 'out/replace/companies.json' },
  'per-run': { path: 'out/per-run/companies.csv' },
  merge: { path: 'out/merge/companies.jsonl', key: 'id' },
  append: { path: 'out/append/companies.csv' },
};

/** Outputs of many files. An edit moves about half of the merged rows to the other partition. */
export function spreadOutputs(maxRecords: number): Record<WriteMode, object> {
  return {
    replace: { path: 'out/replace/{{ id % 3 }}.json', maxRecords },
    'per-run': { path: 'out/per-run/{{ id % 2 }}/companies.csv', maxRecords },
    merge: { path: 'out/merge/{{ $contains(name, /[02468]$/) }}.jsonl' },
    append: { path: 'out/append/{{ id % 2 }}.csv', maxRecords },
  };
}

export interface FlowShape {
  modes: readonly WriteMode[];
  /** Settings that replace the usual ones, for the source and for single outputs. */
  source?: object;
  outputs?: Partial<Record<WriteMode, object>>;
}

/** An incremental read of the sample API, with one output for each of the modes. */
export function syncFlow({ modes, source, outputs }: FlowShape, connection?: string): object {
  const companies = {
    type: 'http.list',
    with: {
      url: '{{ $input.api }}/companies',
      query: { limit: PAGE_SIZE, updatedSince: '{{ $pointer }}', tenant: '{{ $input.tenant }}' },
      records: 'results',
      paging: { type: 'cursor', next: 'paging.next', param: 'after' },
      incremental: { field: 'updatedAt' },
      retry: { delaySeconds: 0.01 },
      ...source,
    },
  };
  const sinks = modes.map((mode) => {
    const settings = { connection, mode, ...OUTPUTS[mode], ...outputs?.[mode] };
    return [mode.replace('-', '_'), { type: 'file.write', from: 'companies', with: settings }];
  });
  return {
    version: 1,
    inputs: { api: { type: 'string' }, tenant: { type: 'string' } },
    blocks: { companies, ...Object.fromEntries(sinks) },
  };
}
