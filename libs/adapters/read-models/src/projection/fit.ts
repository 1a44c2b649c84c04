const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

function cut(value: unknown, length: number): unknown {
  if (typeof value === 'string')
    return value.length > length ? `${value.slice(0, length).toWellFormed()}…` : value;
  if (Array.isArray(value)) return value.slice(0, length).map((item) => cut(item, length));
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, cut(field, length)]));
}

/** The value itself if it is small enough, and else one of the same shape with its longest texts and lists cut. */
export function fit<Value>(value: Value, maxBytes: number): Value {
  if (
    typeof value === 'string'
      ? value.length * 6 < maxBytes
      : typeof value !== 'object' || value instanceof Date
  )
    return value;
  let fitted: unknown = value;
  for (let length = maxBytes >> 1; length > 0 && bytesOf(fitted) > maxBytes; length >>= 1)
    fitted = cut(value, length);
  return fitted as Value;
}
