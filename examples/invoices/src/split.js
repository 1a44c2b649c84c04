/** Splits an amount in cents into instalments that are as equal as can be. */
export function split(cents, parts) {
  const share = Math.round(cents / parts);
  return Array.from({ length: parts }, () => share);
}
