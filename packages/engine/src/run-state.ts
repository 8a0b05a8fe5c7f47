import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import {
  BlockIds,
  type BlockIdsOf,
  type CheckedFlow,
  downstreamOf,
  isIncremental,
  rememberingIds,
  type Stage,
} from '@millrace/flow';
import {
  type CallReply,
  type ConfiguredBlock,
  entriesOf,
  FatalError,
  type Fields,
  fieldsFrom,
  type MaybePromise,
  type Pointers,
  type RunInfo,
  setField,
  type Value,
  withoutBytes,
} from '@millrace/kit';
import { Recovery } from './commit/recovery.ts';
import { contentDigest } from './digest.ts';
import type { Environment } from './item.ts';
import type { RunOptions } from './options.ts';
import { redactFields, redactValue } from './redact.ts';
import type { BlockReport, Reject } from './report.ts';
import { SAMPLE_SIZE } from './samples.ts';
import type { Node } from './stage-services.ts';
import { SourceSync } from './sync/source-sync.ts';
import { Tally } from './tally.ts';
import { VariableStore } from './variables.ts';

const REJECTS_IN_RESULT = 100;

/** What the stages of one run share. */
export class RunState {
  readonly directory: string;
  readonly starts: readonly Value[];
  /** The store knows a renamed block by its first id. */
  readonly ids: BlockIds;
  readonly blockIdsOf: BlockIdsOf;
  /** Names the job: runs that share it take turns, and take up each other's unfinished work. */
  readonly inputsKey: string;
  /** Not from the run's id, which a server's further tries share. */
  readonly rejectPrefix = randomBytes(6).toString('hex');
  /** Each `flow.call`, by the namespace of the blocks that it calls. */
  readonly callsByNamespace = new Map<string, Node>();
  readonly syncs = new Map<Node, SourceSync>();
  readonly behindIncremental = new Set<Node>();
  readonly recovery = new Recovery(this);
  readonly notes: string[] = [];
  readonly output: Value[] = [];
  readonly rejects: Reject[] = [];
  /** Whether a commit is noted for the sake of the stages that come after it. */
  notesCommits = false;
  /** The server's run whose work is being done. */
  originId: string | undefined;
  environment: Environment;
  readonly #tallies = new Map<string, Tally>();
  readonly #variables = new Map<string, VariableStore>();
  readonly #writers = new Map<string, Node>();
  /** The size of the rejects that have attachments, which are kept for a replay. */
  heavyRejectBytes = 0;
  #rejectCount = 0;
  #wirings: ReturnType<Pointers['wiringsOf']> | undefined;
  #watchedKeys: Promise<Map<string, Set<string>>> | undefined;

  constructor(
    readonly flow: CheckedFlow<ConfiguredBlock>,
    readonly info: RunInfo,
    readonly inputs: Fields,
    readonly options: RunOptions,
    readonly signal: AbortSignal,
  ) {
    this.directory = resolve(options.directory ?? '.');
    this.ids = new BlockIds(flow.nodes);
    this.blockIdsOf = rememberingIds((id) =>
      id === flow.id ? this.ids : (options.blockIdsOf?.(id) ?? new BlockIds()),
    );
    this.starts = options.records ?? [options.record ?? {}];
    // A sync is the same job whichever call, tick or person starts it.
    const starts = flow.nodes.some(isIncremental) ? [{}] : this.starts;
    this.inputsKey = options.replay?.inputsKey ?? contentDigest([inputs, ...starts]);
    this.originId = options.served?.originId;
    for (const node of flow.nodes.filter(isIncremental)) {
      const { incremental } = node.traits;
      if (incremental)
        this.syncs.set(node, new SourceSync(node, incremental, flow.id, inputs, this.ids));
      for (const fed of downstreamOf(node)) this.behindIncremental.add(fed);
    }
    for (const node of flow.nodes) {
      const isCall = node.role === 'run' && node.traits.calls !== undefined;
      if (isCall) this.callsByNamespace.set(`${node.id}/`, node);
    }
    this.environment = this.startAfresh();
  }

  /** Forgets the figures, variables and summaries of the stages that have run. */
  startAfresh(): Environment {
    this.#tallies.clear();
    this.#variables.clear();
    this.#writers.clear();
    // Made now, so that the report lists every block, and in the flow's order.
    for (const node of this.flow.nodes) this.tallyOf(node);
    this.environment = {
      limits: this.flow.document.limits,
      run: fieldsFrom(Object.entries(this.info)),
      input: this.inputs,
      variables: this.variablesOf(''),
      after: {},
      caller: undefined,
      hasFailed: false,
    };
    return this.environment;
  }

  syncsOf(nodes: Iterable<Node>): SourceSync[] {
    return [...new Set(nodes)].flatMap((node) => this.syncs.get(node) ?? []);
  }

  /** Whether this run reads from its pointers and moves them. */
  get movesPointers(): boolean {
    const { window, preview, replay } = this.options;
    return !window && !replay && preview === undefined;
  }

  earlierWirings(): ReturnType<Pointers['wiringsOf']> {
    this.#wirings ??= this.options.store.pointers.wiringsOf(this.info.flow);
    return this.#wirings;
  }

  async watchedKeys(pointerId: string): Promise<Set<string>> {
    this.#watchedKeys ??= this.options.store.rejects.openKeys(this.info.flow);
    return (await this.#watchedKeys).get(pointerId) ?? new Set();
  }

  tallyOf(node: Node): Tally {
    const { preview, sampleSize = preview ?? SAMPLE_SIZE } = this.options;
    const tally = this.#tallies.get(node.id) ?? new Tally(node.spec.type, sampleSize);
    this.#tallies.set(node.id, tally);
    return tally;
  }

  variablesOf(namespace: string): VariableStore {
    const variables = this.#variables.get(namespace) ?? new VariableStore();
    this.#variables.set(namespace, variables);
    return variables;
  }

  /** A lock keeps other runs away from an output; this keeps away this run's other blocks. */
  claimOutput(output: string, node: Node): void {
    const other = this.#writers.get(output);
    if (other && other !== node && !Object.hasOwn(this.environment.after, other.id)) {
      throw new FatalError(`"${other.id}" writes to ${output} as well. Wire both into one block.`);
    }
    this.#writers.set(output, node);
  }

  /** Makes a committed stage's results visible to the stages after it. */
  showCommitted(after: Fields, variables: Fields): void {
    for (const [block, summary] of entriesOf(after))
      setField(this.environment.after, block, summary);
    for (const [name, value] of entriesOf(variables)) this.variablesOf('').set(name, value);
  }

  hasCommitted({ nodes }: Stage<ConfiguredBlock>): boolean {
    return nodes.some(({ id }) => Object.hasOwn(this.environment.after, id));
  }

  /** Gives the reject's number in this run. */
  countReject(reject: Reject): number {
    this.options.onReject?.(reject);
    if (this.rejects.length < REJECTS_IN_RESULT) this.rejects.push(reject);
    return ++this.#rejectCount;
  }

  keepOutput(record: Value): MaybePromise<void> {
    if (this.options.onOutput) return this.options.onOutput(record);
    this.output.push(record);
  }

  redact(text: string): string {
    return this.options.connections.redact(text);
  }

  redactValue(value: Value): Value {
    return redactValue(value, (text) => this.redact(text));
  }

  redactFields(fields: Fields): Fields {
    return redactFields(fields, (text) => this.redact(text));
  }

  redactReply({ status, headers, body }: CallReply): CallReply {
    const hidden = Object.entries(headers ?? {}).map(([name, text]) => [name, this.redact(text)]);
    return {
      status,
      ...(headers && { headers: Object.fromEntries(hidden) }),
      body: this.redact(body),
    };
  }

  get hasWarned(): boolean {
    return [...this.#tallies.values()].some((tally) => tally.hasWarned);
  }

  blockReports(): Record<string, BlockReport> {
    const hide = (records: Value[]) =>
      records.map((record) => this.redactValue(withoutBytes(record)));
    const reports = [...this.#tallies].map(([id, tally]): [string, BlockReport] => {
      const report = tally.toReport();
      return [
        id,
        { ...report, samples: { in: hide(report.samples.in), out: hide(report.samples.out) } },
      ];
    });
    return Object.fromEntries(reports);
  }
}
