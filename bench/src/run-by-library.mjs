// A whole program around `runFlow`. It is told which build of the package to import.
const [library, file, options] = process.argv.slice(2);
const { runFlow } = await import(library);
const { status, error } = await runFlow(file, JSON.parse(options));
if (status !== 'succeeded' && status !== 'warned') throw new Error(JSON.stringify(error));
