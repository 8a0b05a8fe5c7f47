import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { testServer } from '../../test-server.ts';

test.each(['/', '/runs/1', '/sign-in', '/setup', '/invite', '/reset'])(
  '%s has no inline code, and its own script parses',
  async (path) => {
    const { call } = await testServer();
    const get = (address) => call('GET', address, undefined, {});
    const { status, text: html } = await get(path);
    expect(status).toBe(200);
    expect(html).not.toMatch(/<script(?![^>]* src=)|<style| style=| on\w+=|https?:/);

    for (const script of [/src="([^"]+)"/.exec(html)[1], '/pages/common.js']) {
      const { text: input, headers } = await get(script);
      expect(headers.get('content-type')).toContain('javascript');
      expect(input).not.toMatch(/innerHTML|insertAdjacentHTML/);
      const parsed = spawnSync(process.execPath, ['--input-type=module', '--check'], { input });
      expect(parsed.stderr.toString()).toBe('');
    }
  },
);
