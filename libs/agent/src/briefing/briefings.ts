import { ENGINE, type Briefings } from '#core';
import {
  environmentFor,
  memberOf,
  producersFor,
  ruleChainOf,
  worksAlone,
  type Member,
  type Mission,
  type ReasoningLevel,
  type Seat,
  isRemote,
} from '#domain';
import { prompt } from '../prompts/prompt.js';
import { outsideToolsFor, toolSpecsFor } from '../tools/toolsets.js';
import { handOffTokens } from './hand-offs.js';
import { paragraphs } from './markdown.js';
import { noticeText } from './notices.js';
import { remoteMail } from '../remote/remote-mail.js';

/** Holds nothing of the mission, so that all of a member's threads share one cached prefix. */
function systemPrompt(mission: Mission, { role }: Seat, { id, position, instructions }: Member): string {
  const { team } = mission.spec;
  return paragraphs(
    prompt(worksAlone(mission, { role }) ? 'solo' : role),
    prompt('conduct'),
    `# You\n\nYour id in the team is ${id}.${position && ` Your position: ${position}`}`,
    instructions,
    role === 'leader' && team.guidance && `# How this team works\n\n${team.guidance}`,
  );
}

function reasoningOf({ reasoning, modes }: Member): ReasoningLevel {
  return modes.deep && ['default', 'low', 'medium'].includes(reasoning) ? 'high' : reasoning;
}

export const briefings: Briefings = {
  profile(mission, seat) {
    const { team } = mission.spec;
    const outside = outsideToolsFor(mission, seat).map(({ description, parameters, ...tool }) => tool);
    const member = memberOf(mission, seat.agent);
    const { role, agent, task } = seat;
    const { model, pool } = member;
    const { safety, contextTokens } = team;
    const system = seat.persona ? prompt('persona') : systemPrompt(mission, seat, member);
    const rules = ruleChainOf(mission, seat);
    return {
      role,
      agent,
      task,
      model,
      reasoning: seat.persona ? 'default' : reasoningOf(member),
      simulated: seat.persona && true,
      pool,
      system,
      tools: seat.persona ? [] : toolSpecsFor(mission, seat),
      rules,
      safety,
      environment: environmentFor(mission, producersFor(mission, seat)),
      contextTokens,
      outsideTools: outside.length > 0 ? outside : undefined,
    };
  },
  mail(mission, seat, notice) {
    const remote = isRemote(memberOf(mission, seat.agent).model);
    const text =
      (remote ? remoteMail(mission, seat, notice) : undefined) ?? noticeText(mission, seat, notice);
    return text === undefined
      ? undefined
      : {
          from: notice.kind === 'message' ? notice.message.from : ENGINE,
          text,
          handOffTokens: handOffTokens(mission, seat, notice),
        };
  },
};
