import { createHash } from 'node:crypto';
import {
  AbortMultipartUploadCommand,
  CreateMultipartUploadCommand,
  ListMultipartUploadsCommand,
  UploadPartCommand,
} from '@aws-sdk/client-s3';
import { z } from '@millrace/kit';
import {
  CHUNK_BYTES,
  chunkBuffer,
  type NewFile,
  type RemoteStaging,
  ServiceError,
  unless,
} from '@millrace/kit/remote';
import type { Bucket } from './bucket.ts';

/** The metadata by which a published object shows which staging it came from. */
export const STAGING_ID = 'millrace-id';

const MOST_PARTS = 10_000;
const BYTES_IN_FLIGHT = 3 * CHUNK_BYTES;

export const multipartUpload = z.object({ uploadId: z.string(), etags: z.array(z.string()) });

export type MultipartUpload = z.output<typeof multipartUpload>;

export interface PartPlan {
  partBytes: number;
  parts: number;
  atOnce: number;
}

export function planParts(size: number): PartPlan {
  const partBytes = Math.max(CHUNK_BYTES, Math.ceil(size / MOST_PARTS));
  // An upload needs a part, so an empty file has one that is empty.
  const parts = Math.max(1, Math.ceil(size / partBytes));
  const atOnce = Math.min(parts, Math.max(1, Math.floor(BYTES_IN_FLIGHT / partBytes)));
  return { partBytes, parts, atOnce };
}

/** Uploads every part, and leaves the upload to be completed. */
export async function uploadParts(
  bucket: Bucket,
  file: NewFile,
  signal: AbortSignal,
): Promise<MultipartUpload> {
  const uploadId = await createUpload(bucket, file, signal);
  const { partBytes, parts, atOnce } = planParts(file.source.size);
  const etags: string[] = [];
  const failures: unknown[] = [];
  let nextPart = 0;

  async function sendParts(): Promise<void> {
    const buffer = chunkBuffer(file.source, partBytes);
    while (nextPart < parts && failures.length === 0) {
      const index = nextPart++;
      const bytes = await file.source.read(index * partBytes, buffer);
      const command = new UploadPartCommand({
        ...bucket.at(file.key),
        UploadId: uploadId,
        PartNumber: index + 1,
        Body: bytes,
        ContentMD5: createHash('md5').update(bytes).digest('base64'),
      });
      const { ETag } = await bucket.send(signal, (s3, options) => s3.send(command, options));
      if (!ETag) throw new ServiceError('the store gave no ETag for a part');
      etags[index] = ETag;
    }
  }

  // All senders end before this does, as a part still on its way could outlive a discard.
  await Promise.all(
    Array.from({ length: atOnce }, () => sendParts().catch((error) => failures.push(error))),
  );
  if (failures.length > 0) throw failures[0];
  return { uploadId, etags };
}

/** S3 lists unfinished uploads without their metadata, so all of those to one key go together. */
export async function abortUploads(bucket: Bucket, staging: RemoteStaging, signal: AbortSignal) {
  const { key, checkFence } = staging;
  let marker = {};
  for (;;) {
    const list = new ListMultipartUploadsCommand({ Bucket: bucket.name, Prefix: key, ...marker });
    const page = await bucket.send(signal, (s3, options) => s3.send(list, options));
    // If the run is still this process's after the listing, no upload in it is a successor's.
    await checkFence?.();
    for (const { Key, UploadId } of page.Uploads ?? []) {
      if (Key !== key) continue;
      const abort = new AbortMultipartUploadCommand({ ...bucket.at(key), UploadId });
      await bucket
        .send(signal, (s3, options) => s3.send(abort, options))
        .catch(unless(({ code }) => code === 'NoSuchUpload'));
    }
    if (!page.IsTruncated) return;
    marker = { KeyMarker: page.NextKeyMarker, UploadIdMarker: page.NextUploadIdMarker };
  }
}

function createUpload(bucket: Bucket, file: NewFile, signal: AbortSignal): Promise<string> {
  const command = new CreateMultipartUploadCommand({
    ...bucket.at(file.key),
    ContentType: file.contentType,
    Metadata: { [STAGING_ID]: file.id },
  });
  return bucket.retrier.run(signal, async (retries) => {
    // The try before may have begun an upload whose id never arrived.
    if (retries > 0) await abortUploads(bucket, file, signal);
    const { UploadId } = await bucket.sendOnce(signal, (s3, options) => s3.send(command, options));
    if (!UploadId) throw new ServiceError('the store gave no id for the upload');
    return UploadId;
  });
}
