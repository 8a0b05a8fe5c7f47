/** What a flow answers to the call that started it. */
export type CallReply = {
  status: number;
  /** Names are in lower case. Without a `content-type`, the body is JSON. */
  headers?: Record<string, string>;
  body: string;
};

/** A stage's reply. The first block to give one has the say, and it is sent after the commit. */
export interface ReplySlot {
  given: CallReply | undefined;
}
