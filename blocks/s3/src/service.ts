import { IncomingMessage } from 'node:http';
import {
  CompleteMultipartUploadCommand,
  CopyObjectCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadBucketCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  ListPartsCommand,
} from '@aws-sdk/client-s3';
import { type ConnectionContext, type Storage, z } from '@millrace/kit';
import {
  type CommitOutcome,
  type CommitTarget,
  checkRangeWasServed,
  type Fate,
  type NewFile,
  type Pending,
  type RemoteFile,
  type RemoteStaging,
  RemoteStorage,
  ServiceError,
  type StorageService,
  unless,
} from '@millrace/kit/remote';
import { Bucket } from './bucket.ts';
import type { S3Settings } from './connection.ts';
import { withConditionIfKnown } from './errors.ts';
import {
  abortUploads,
  type MultipartUpload,
  multipartUpload,
  STAGING_ID,
  uploadParts,
} from './multipart.ts';

/** The most that one `CopyObject` takes. */
const LARGEST_COPY = 5 * 1024 ** 3;

interface S3Object extends RemoteFile {
  stagingId: string | undefined;
}

const described = z.object({ size: z.number(), etag: z.string(), modified: z.date() });

export async function openS3(settings: S3Settings, context: ConnectionContext): Promise<Storage> {
  return new RemoteStorage(new S3Service(await Bucket.open(settings, context)), settings.prefix);
}

class S3Service implements StorageService<S3Object, MultipartUpload> {
  readonly uploadSchema = multipartUpload;
  #isBucketKnown = false;

  constructor(private readonly bucket: Bucket) {}

  get retrier() {
    return this.bucket.retrier;
  }

  addressOf(key: string): string {
    return `s3://${this.bucket.name}/${key}`;
  }

  async find(key: string, signal: AbortSignal): Promise<S3Object | undefined> {
    const command = new HeadObjectCommand(this.bucket.at(key));
    const head = await this.bucket
      .send(signal, (s3, options) => s3.send(command, options))
      .catch(unless(({ status }) => status === 404));
    if (!head) {
      await this.#checkBucketExists(signal);
      return undefined;
    }
    const file = fileOf(key, {
      size: head.ContentLength,
      etag: head.ETag,
      modified: head.LastModified,
    });
    const stagingId = head.Metadata?.[STAGING_ID];
    const identity = `${file.version} ${file.modifiedAt} ${stagingId}`;
    return { ...file, contentType: head.ContentType, stagingId, identity };
  }

  async *list(folder: string, recursive: boolean, signal: AbortSignal) {
    let token: string | undefined;
    do {
      const command = new ListObjectsV2Command({
        Bucket: this.bucket.name,
        Prefix: folder,
        Delimiter: recursive ? undefined : '/',
        ContinuationToken: token,
      });
      const page = await this.bucket.send(signal, (s3, options) => s3.send(command, options));
      for (const { Key = '', Size, ETag, LastModified } of page.Contents ?? []) {
        yield fileOf(Key, { size: Size, etag: ETag, modified: LastModified });
      }
      token = page.NextContinuationToken;
      if (page.IsTruncated && !token) throw new ServiceError('the store cut the listing short');
    } while (token);
  }

  async download(file: S3Object, range: string | undefined, signal: AbortSignal) {
    const command = new GetObjectCommand({
      ...this.bucket.at(file.key),
      IfMatch: etagOf(file),
      Range: range,
    });
    const reply = await this.bucket
      .sendOnce(signal, (s3, options) => s3.send(command, options))
      .catch(unless(isOtherVersion));
    if (!reply) return undefined;
    if (!(reply.Body instanceof IncomingMessage)) throw new ServiceError('the reply has no body');
    checkRangeWasServed(range, reply.Body);
    return reply.Body;
  }

  upload(file: NewFile, signal: AbortSignal): Promise<MultipartUpload> {
    return uploadParts(this.bucket, file, signal);
  }

  async commit(
    { key, upload }: Pending<MultipartUpload>,
    { current, isConditional }: CommitTarget<S3Object>,
    signal: AbortSignal,
  ): Promise<CommitOutcome> {
    const Parts = upload.etags.map((ETag, index) => ({ ETag, PartNumber: index + 1 }));
    const request = {
      ...this.bucket.at(key),
      UploadId: upload.uploadId,
      MultipartUpload: { Parts },
    };
    const expected = current ? { IfMatch: etagOf(current) } : { IfNoneMatch: '*' };
    try {
      await withConditionIfKnown(isConditional ? expected : {}, (condition) => {
        const command = new CompleteMultipartUploadCommand({ ...request, ...condition });
        return this.bucket.send(signal, (s3, options) => s3.send(command, options));
      });
      return 'published';
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      if (error.code === 'NoSuchUpload') return 'gone';
      if (isOtherVersion(error) || error.code === 'ConditionalRequestConflict') return 'conflict';
      throw error;
    }
  }

  async fateOf({ key, id, upload }: Pending<MultipartUpload>, signal: AbortSignal): Promise<Fate> {
    if ((await this.find(key, signal))?.stagingId === id) return 'published';
    const command = new ListPartsCommand({
      ...this.bucket.at(key),
      UploadId: upload.uploadId,
      MaxParts: 1,
    });
    const parts = await this.bucket
      .send(signal, (s3, options) => s3.send(command, options))
      .catch(unless(({ code }) => code === 'NoSuchUpload'));
    return parts ? 'waiting' : 'gone';
  }

  discard(staging: RemoteStaging, signal: AbortSignal): Promise<void> {
    return abortUploads(this.bucket, staging, signal);
  }

  async remove(file: S3Object, signal: AbortSignal): Promise<void> {
    await withConditionIfKnown({ IfMatch: etagOf(file) }, (condition) => {
      const command = new DeleteObjectCommand({ ...this.bucket.at(file.key), ...condition });
      return this.bucket.send(signal, (s3, options) => s3.send(command, options));
    }).catch(unless(isOtherVersion));
  }

  async copy(file: S3Object, to: string, signal: AbortSignal): Promise<boolean> {
    if (file.size > LARGEST_COPY) return false;
    const command = new CopyObjectCommand({
      ...this.bucket.at(to),
      CopySource: [this.bucket.name, ...file.key.split('/')].map(encodeURIComponent).join('/'),
      CopySourceIfMatch: etagOf(file),
    });
    await this.bucket.send(signal, (s3, options) => s3.send(command, options));
    return true;
  }

  /** A missing bucket answers a HEAD just as a missing file does. */
  async #checkBucketExists(signal: AbortSignal): Promise<void> {
    if (this.#isBucketKnown) return;
    const command = new HeadBucketCommand({ Bucket: this.bucket.name });
    try {
      await this.bucket.send(signal, (s3, options) => s3.send(command, options));
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      if (error.status === 404) throw new ServiceError('there is no such bucket');
      // A policy for one prefix may not cover the bucket itself.
      if (error.status !== 403) throw error;
    }
    this.#isBucketKnown = true;
  }
}

function fileOf(key: string, facts: Partial<z.input<typeof described>>) {
  const parsed = described.safeParse(facts).data;
  if (!parsed) throw new ServiceError('the store gave no size, ETag or time for a file');
  // A listing may have milliseconds, which a HEAD never has.
  const modifiedAt = new Date(parsed.modified.setUTCMilliseconds(0)).toISOString();
  return { key, size: parsed.size, modifiedAt, version: parsed.etag.replaceAll('"', '') };
}

function etagOf({ version }: S3Object): string {
  return `"${version}"`;
}

function isOtherVersion({ status, code }: ServiceError): boolean {
  return status === 412 || code === 'NoSuchKey';
}
