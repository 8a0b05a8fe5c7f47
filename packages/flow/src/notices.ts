import { z } from 'zod';

const HOURS_IN_A_YEAR = 8784;

export const recipientSchema = z
  .strictObject({
    email: z
      .email({ pattern: z.regexes.html5Email, error: 'Expected one address, as in a@example.com.' })
      .optional()
      .describe('An email address.'),
    url: z
      .url({ protocol: /^https?$/, error: 'Expected a URL that starts with http:// or https://.' })
      .refine((url) => !/^[^/]*\/\/[^/?#]*@/.test(url), {
        error: 'Keep the password in a connection, and name that under "connection".',
      })
      .optional()
      .describe('Or: an address to post JSON to. For one that is secret, use "connection".'),
    connection: z
      .string()
      .min(1)
      .optional()
      .describe('Or: an HTTP connection, whose base URL gets the post.'),
    path: z.string().optional().describe("A path to add to the connection's base URL."),
  })
  .refine(({ email, url, connection }) => [email, url, connection].filter(Boolean).length === 1, {
    error: 'A recipient has one of "email", "url" and "connection".',
  })
  .refine(({ path, connection }) => path === undefined || connection !== undefined, {
    error: 'It goes with "connection".',
    path: ['path'],
  });

export type Recipient = z.output<typeof recipientSchema>;

export const noticesSchema = z.strictObject({
  to: z
    .array(recipientSchema)
    .min(1, 'Name a recipient, or leave "notices" out.')
    .max(20, 'There can be 20 recipients. For more, use a mailing list.')
    .describe('Who is told of each failed run, and of the next success.'),
  warnings: z.boolean().default(false).describe('Also tells of each run that ends with warnings.'),
  noSuccessHours: z
    .number()
    .positive()
    .max(HOURS_IN_A_YEAR)
    .optional()
    .describe('Also tells, once, when this many hours pass with no success.'),
});
