// Preloaded into each measured process. It reports its peak memory and CPU time on descriptor 3.
const { readFileSync, writeSync } = require('node:fs');

function peakKilobytes() {
  // Linux carries `maxRSS` over from the parent process, which may be the larger of the two.
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

function usage() {
  const { user, system } = process.cpuUsage();
  return { cpuSeconds: (user + system) / 1e6, peakMegabytes: peakKilobytes() / 1024 };
}

if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => writeSync(3, JSON.stringify(usage())));
}
