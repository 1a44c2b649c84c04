import { Tooltip } from '@mantine/core';
import { Crown } from 'lucide-react';
import { ModelFlag } from '../../agents';
import { useCommand } from '../../api';
import { UpdateTeam } from '../../teams';
import { AgentFace, StatusDot } from '../../ui';
import { ChangeLead } from '../documents';
import classes from '../run.module.css';
import { stateOf, useScene } from '../scene';

export function MemberChips() {
  const { team, mission, open, members, lead } = useScene();
  const handOver = useCommand(ChangeLead);
  const update = useCommand(UpdateTeam);

  function choiceFor(agent: string): { says: string; act?: () => Promise<unknown> } {
    if (agent === lead) return { says: open || !team ? 'Leads this run' : 'Leads new runs' };
    if (mission?.status === 'paused')
      return { says: 'Hand over the lead', act: () => handOver.run({ mission: mission.id, agent }) };
    if (open) return { says: 'The lead is locked while the mission runs. Pause it to hand over.' };
    if (!team?.members.some((member) => member.agent.id === agent))
      return { says: 'Took part in this run only' };
    return {
      says: 'Make it the lead of new runs',
      act: () => update.run({ team: team.id, changes: { lead: agent } }),
    };
  }

  return (
    <div className={classes.strip} data-wraps role="group" aria-label="Members">
      {members.map((member) => {
        const { says, act } = choiceFor(member.id);
        return (
          <Tooltip key={member.id} label={says} events={{ hover: true, focus: true, touch: true }}>
            <button
              className={classes.chip}
              aria-disabled={!act}
              aria-description={says}
              onClick={() => void act?.()}
            >
              <AgentFace agent={member} size={22} decorative />
              {member.name}
              {member.id === lead && (
                <Crown size={13} color="var(--tone-amber)" role="img" aria-label="Lead" />
              )}
              <StatusDot status={stateOf(mission, member.id).status} />
              <ModelFlag problem={member.problem} compact />
            </button>
          </Tooltip>
        );
      })}
    </div>
  );
}
