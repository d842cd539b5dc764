export type EncodingName = 'utf8' | 'utf16le' | 'latin1' | 'ascii' | 'base64' | 'base64url' | 'hex';

export interface Encoding {
  name: EncodingName;
  encode(text: string): Uint8Array<ArrayBuffer>;
  decode(bytes: Uint8Array): string;
  byteLength(text: string): number;
}

type Needle = string | number | Uint8Array;

/** Those methods of buffer/numbers.js that built-ins call. */
interface NumberMethods {
  readUInt16BE(offset?: number): number;
  readUInt32BE(offset?: number): number;
  readUIntBE(offset: number, size: number): number;
  writeUInt16BE(value: number, offset?: number): number;
  writeUInt32BE(value: number, offset?: number): number;
}

export interface Buffer extends Uint8Array, NumberMethods {
  toString(encoding?: string, start?: number, end?: number): string;
  toJSON(): { type: 'Buffer'; data: number[] };
  write(text: string, offset?: number | string, length?: number | string, encoding?: string): number;
  fill(value: unknown, start?: number | string, end?: number | string, encoding?: string): this;
  copy(target: ArrayBufferView, targetStart?: number, sourceStart?: number, sourceEnd?: number): number;
  equals(other: Uint8Array): boolean;
  compare(
    target: Uint8Array,
    targetStart?: number,
    targetEnd?: number,
    sourceStart?: number,
    sourceEnd?: number,
  ): number;
  indexOf(needle: Needle, from?: number | string, end?: number | string, encoding?: string): number;
  lastIndexOf(needle: Needle, from?: number | string, end?: number | string, encoding?: string): number;
  includes(needle: Needle, from?: number | string, end?: number | string, encoding?: string): boolean;
  slice(start?: number, end?: number): Buffer & Uint8Array<ArrayBuffer>;
  subarray(start?: number, end?: number): Buffer;
  swap16(): this;
  swap32(): this;
  swap64(): this;
}

export type OwnMethods = {
  [Name in Exclude<keyof Buffer, keyof Uint8Array | keyof NumberMethods> | Overridden]: (
    ...args: Parameters<Buffer[Name]>
  ) => unknown;
};
type Overridden = 'toString' | 'fill' | 'indexOf' | 'lastIndexOf' | 'includes' | 'slice' | 'subarray';

export interface BufferStatics {
  poolSize: number;
  from(value: unknown, encodingOrOffset?: string | number | null, length?: number): Buffer;
  of(...bytes: number[]): Buffer;
  copyBytesFrom(view: Uint8Array, offset?: number, length?: number): Buffer;
  alloc(size: number, fill?: unknown, encoding?: string): Buffer;
  allocUnsafe(size: number): Buffer;
  allocUnsafeSlow(size: number): Buffer;
  concat(list: Uint8Array[], length?: number): Buffer;
  compare(left: Uint8Array, right: Uint8Array): number;
  byteLength(value: string | ArrayBufferView | ArrayBufferLike, encoding?: string): number;
  isBuffer(value: unknown): value is Buffer;
  isEncoding(name: unknown): boolean;
}

export interface BufferClass extends BufferStatics {
  new (value: unknown): Buffer;
  prototype: Buffer;
}
