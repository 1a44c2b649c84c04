/* eslint-disable no-control-regex -- these are what this file is about */

/** Control characters but tab and line feed, and the marks that reorder or break a line. */
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
const COLOUR = /\x1b\[[\d;]*m/g;

/** Shows every character, with those that a terminal would obey spelled out. Nothing can hide in the result. */
export function spelledOut(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Text from anyone, fit for a terminal. Colours, which are common in commands' output, are just dropped. */
export function safeText(text: string): string {
  return spelledOut(text.replace(COLOUR, '').replaceAll('\r\n', '\n'));
}

/** It parses to the same value. `JSON.stringify` alone leaves the eight-bit controls as they are. */
export function safeJson(value: unknown, indent?: number): string {
  return spelledOut(JSON.stringify(value, undefined, indent));
}
