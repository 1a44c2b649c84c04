/** Spreadsheets keep 15 digits. What follows them is noise from binary fractions. */
export function numberText(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

export function percentText(value: number): string {
  return `${numberText(value * 100)}%`;
}

/** An ISO 8601 date, with its time unless that is midnight. */
export function dateText(iso: string): string {
  return iso.replace(/T00:00:00(\.0+)?Z?$/, '');
}
