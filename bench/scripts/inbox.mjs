import { readdirSync, statSync } from 'node:fs';

export const inbox = readdirSync('inbox')
  .sort()
  .map((name) => ({ name, size: statSync(`inbox/${name}`).size }));
