import type { MemberDefinition } from '../team-definition.js';

/** A line of work: its Workers and Verifiers, and how a Leader uses them. It is a team of its own, and part of the default one. */
export interface Craft {
  members: MemberDefinition[];
  guidance: string;
}

export const paragraphs = (...texts: string[]): string => texts.join('\n\n');
