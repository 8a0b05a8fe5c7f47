/* The commands that run a flow, bundled without the server and the others so as to start sooner. */
import { createBareProgram } from './bare-program.ts';
import { addDemoCommand } from './commands/demo.ts';
import { addRunCommand } from './commands/run.ts';
import { start } from './start.ts';

start((version, packageRoot) => {
  const program = createBareProgram(version);
  addRunCommand(program);
  addDemoCommand(program, packageRoot);
  return program;
});
