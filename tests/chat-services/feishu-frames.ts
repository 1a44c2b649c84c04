/** A frame of the long connection, which is a protocol buffer. Method 0 is control, and 1 is data. */
export interface Frame {
  method: number;
  headers: Record<string, string>;
  payload: Buffer;
}

const varint = (value: number): number[] =>
  value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];

function field(number: number, value: number | string | Buffer): Buffer {
  if (typeof value === 'number') return Buffer.from([number << 3, ...varint(value)]);
  return Buffer.concat([
    Buffer.from([(number << 3) | 2, ...varint(Buffer.byteLength(value))]),
    Buffer.from(value),
  ]);
}

function* fieldsOf(bytes: Buffer): Generator<[number, number | Buffer]> {
  let at = 0;
  const readVarint = (): number => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * readVarint());
  while (at < bytes.length) {
    const [tag, value] = [readVarint(), readVarint()];
    yield [tag >> 3, (tag & 7) === 2 ? bytes.subarray(at, (at += value)) : value];
  }
}

export function encodeFrame({ method, headers, payload }: Frame): Buffer {
  const pairs = Object.entries(headers).map(([key, value]) =>
    field(5, Buffer.concat([field(1, key), field(2, value)])),
  );
  return Buffer.concat([
    field(1, 0),
    field(2, 0),
    field(3, 1),
    field(4, method),
    ...pairs,
    field(8, payload),
  ]);
}

export function decodeFrame(bytes: Buffer): Frame {
  const frame: Frame = { method: 0, headers: {}, payload: Buffer.alloc(0) };
  for (const [number, value] of fieldsOf(bytes)) {
    if (number === 4) frame.method = value as number;
    if (number === 8) frame.payload = value as Buffer;
    if (number !== 5) continue;
    const [key, text] = [...fieldsOf(value as Buffer)].map(([, part]) => String(part));
    frame.headers[key] = text;
  }
  return frame;
}
