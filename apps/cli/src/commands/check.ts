import { flowFromFile } from '@millrace/engine';
import { checkFlow, FlowError } from '@millrace/flow';
import { builtInBlocks } from '@millrace/host';
import { EXIT } from '../exit-codes.ts';
import { problemLines } from '../problems.ts';
import { colors, counted, printable } from '../terminal.ts';

export function checkCommand(paths: readonly string[]): number {
  const results = paths.map(checkOne);
  return results.every(Boolean) ? EXIT.done : EXIT.wrongCall;
}

function checkOne(path: string): boolean {
  try {
    const { document, stages } = checkFlow(flowFromFile(path), builtInBlocks);
    const size = `${counted(document.blocks.size, 'block')} in ${counted(stages.length, 'stage')}`;
    console.log(`${printable(path)}: ${colors.green('no mistakes')}, ${size}`);
    return true;
  } catch (error) {
    if (!(error instanceof FlowError)) throw error;
    console.error(problemLines(path, error).join('\n'));
    return false;
  }
}
