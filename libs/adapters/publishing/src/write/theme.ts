/** Colours as six hexadecimal digits, which is how office formats take them. */
export const INK = '1F2937';
export const MUTED = '5B6472';
export const ACCENT = '1F4E79';
export const LINK = '1A5FB4';
export const RULE = 'D1D5DB';
export const TINT = 'F3F5F8';
export const WHITE = 'FFFFFF';

const SERIES = [
  '2F6DB5',
  'E08A2E',
  '3A9B78',
  'C44E52',
  '8064A2',
  '4BACC6',
  '8C6D4F',
  '7F8792',
  'D37295',
  'B5A92F',
  '1F4E79',
  '9CC26B',
];
export const seriesColour = (index: number): string => SERIES[index % SERIES.length] ?? ACCENT;

export const OFFICE_FONT = 'Calibri';
export const OFFICE_CODE_FONT = 'Consolas';

/** A4, in points. */
export const PAGE = { width: 595.28, height: 841.89, side: 64, top: 72 };
export const TEXT_WIDTH = PAGE.width - 2 * PAGE.side;
