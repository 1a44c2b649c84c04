import { useEffect, useState } from 'react';
import { formatAge, formatMoment } from './format';

/** The time, renewed this often. */
export function useNow(everyMs = 20_000): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const ticker = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(ticker);
  }, [everyMs]);
  return now;
}

export function TimeAgo({ at }: { at: string }) {
  return (
    <time dateTime={at} title={formatMoment(at)} style={{ whiteSpace: 'nowrap' }}>
      {formatAge(at, useNow())}
    </time>
  );
}
