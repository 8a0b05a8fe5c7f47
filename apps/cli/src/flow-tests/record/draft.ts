import { existsSync } from 'node:fs';
import { WrongCall } from '@millrace/host';
import type { Fields, Pointer } from '@millrace/kit';
import { isSame } from '@millrace/kit';
import { withStore } from '../../host.ts';
import { testPathOf } from '../find-tests.ts';
import { withValueAt } from '../json-text.ts';
import { pointersOf } from '../pointers.ts';
import { type FlowTest, readTest, readTestText } from '../read-test.ts';
import type { Files } from '../sandbox.ts';
import { failedRunLines, firstFailedRun } from '../verdict.ts';

const EMPTY_TEST = '{\n  "runs": []\n}\n';

/** The test that a recording will add a run to. */
export class Draft {
  /** Refuses before the real run, which may have effects, if that could not be added. */
  static async open(flowPath: string, home: string, isFull: boolean): Promise<Draft> {
    const path = testPathOf(flowPath);
    const text = existsSync(path) ? await readTestText(path) : EMPTY_TEST;
    const test = readTest(path, text, flowPath);
    const refuse = (reason: string) => new WrongCall(`Cannot record into ${path}: ${reason}`);
    if (test.runs.some(({ clock }) => clock >= Date.now())) {
      throw refuse('its last run is in the future. Give its runs an earlier "clock".');
    }

    let end: { files: Files; pointers: Pointer[] } = { files: new Map(), pointers: [] };
    const failed = await firstFailedRun(test, (outcome) => {
      end = outcome;
    });
    if (failed) throw refuse(['it does not pass.', ...failedRunLines(failed)].join('\n'));

    const real = await withStore(home, (store) => pointersOf(test.flow, store));
    if (!isFull && !goesOnAlike(real, end.pointers)) {
      throw refuse(
        "the flow's pointers are not where the test leaves them, so it would ask for other records. Add --full.",
      );
    }
    return new Draft(path, flowPath, text, test, end.files);
  }

  private constructor(
    readonly path: string,
    private readonly flowPath: string,
    private text: string,
    readonly earlier: FlowTest,
    /** As the earlier runs leave them. */
    readonly files: Files,
  ) {}

  get nextIndex(): number {
    return this.earlier.runs.length;
  }

  addConnection(name: string, definition: Fields): void {
    this.text = withValueAt(this.text, ['connections', name], definition);
  }

  withRun(run: Fields): { text: string; test: FlowTest } {
    const text = withValueAt(this.text, ['runs', this.nextIndex], run);
    return { text, test: readTest(this.path, text, this.flowPath) };
  }
}

/**
 * The real home may also have pointers for other inputs. A scope or a token may have been removed
 * from the test as a secret, so neither is compared.
 */
function goesOnAlike(real: readonly Pointer[], tested: readonly Pointer[]): boolean {
  const isAlike = (one: Pointer, other: Pointer) =>
    one.block === other.block && (one.kind === 'token' || isSame(one.value, other.value));
  return (
    tested.every((pointer) => real.some((other) => isAlike(pointer, other))) &&
    real.every(({ block }) => tested.some((pointer) => pointer.block === block))
  );
}
