import { serveFake } from '@millrace/testing/storage';
import { onTestFinished } from 'vitest';
import type { Notice } from './notice.ts';

interface Post extends Notice {
  id: string;
  text: string;
  path: string;
  authorization: string | undefined;
}

/** A Slack-style hook on loopback. It keeps every post, and answers with `status`. */
export async function testHook() {
  const posts: Post[] = [];
  const hook = { posts, status: 200, kinds: () => posts.map(({ kind }) => kind) };
  const server = await serveFake({
    answer({ url, headers: { authorization }, body }) {
      posts.push({ ...JSON.parse(body.toString()), path: url.pathname, authorization });
      return { status: hook.status, headers: { location: '/moved' }, body: 'ok' };
    },
  });
  onTestFinished(server.stop);
  return Object.assign(hook, { url: `${server.origin}/services/T0/secret-part` });
}
