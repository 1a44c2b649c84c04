import { z } from 'zod';
import { WebError, type Sources, type Web } from '#core';
import { Refusal, sourceIdOf, type Actor } from '#domain';
import { paragraphs, untrusted } from '../../briefing/markdown.js';
import type { MissionToolContext } from '../mission/mission-tool.js';
import { ToolError, type Tool } from '../tool.js';

export interface ResearchToolContext extends Pick<
  MissionToolContext,
  'missionId' | 'thread' | 'workspace' | 'signal'
> {
  web: Web;
  sources: Sources;
}

export const sourceId = z.string().min(1).max(100);

/** Models often hand an id back in the brackets that they cite it in. */
export const idOf = (written: string): string => sourceIdOf(written.replace(/[[\]`]/g, ''));

export function actorOf({ thread }: ResearchToolContext): Actor {
  return { kind: 'agent', id: thread.profile.agent, thread: thread.id };
}

/** A refusal may quote a page or name a host that a page chose, so it is marked as pages are. */
export function researchTool<Args>(tool: Tool<Args, ResearchToolContext>): Tool<Args, ResearchToolContext> {
  return {
    ...tool,
    run: (args, context) =>
      tool.run(args, context).catch((error: unknown) => {
        if (!(error instanceof WebError || error instanceof Refusal)) throw error;
        throw new ToolError(paragraphs(`${tool.name} failed:`, untrusted(error.message)));
      }),
  };
}
