import { z } from '@millrace/kit';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { openApiDocument } from './openapi.ts';

test('the document is valid OpenAPI 3.1, and has each route once', async () => {
  const server = await testServer();
  const { body: document } = await server.call('GET', '/api/openapi.json');
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');

  const operations = Object.values(document.paths).flatMap(Object.values);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(
    server.routes.length + 1,
  );
  expect(document.paths['/api/users/{username}'].patch.parameters).toMatchObject([
    { name: 'username', in: 'path' },
  ]);
  expect(document.paths['/api/audit'].get.parameters).toContainEqual(
    expect.objectContaining({ name: 'limit', in: 'query', required: false }),
  );
  expect(document.components.schemas.postUsersBody.required).toEqual(['username', 'role']);
  expect(document.paths['/api/session'].post.security).toEqual([]);
});

test('a recursive schema refers to itself, not to the document', () => {
  const tree = z.object({ children: z.array(z.lazy(() => tree)) });
  const route = {
    method: 'put',
    path: '/api/tree',
    group: '',
    summary: '',
    role: 'admin',
    body: tree,
  };
  const { putTreeBody } = openApiDocument([route], '1').components.schemas;
  expect(putTreeBody.properties.children.items).toEqual({
    $ref: '#/components/schemas/putTreeBody',
  });
});
