import { useState } from 'react';

/** The last value that there was, so that a view does not empty while the slider moves. */
export function useLatest<Value>(value: Value | undefined): Value | undefined {
  const [kept, keep] = useState(value);
  if (value !== undefined && value !== kept) keep(value);
  return value ?? kept;
}
