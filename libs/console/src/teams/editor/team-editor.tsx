import { Box, Stack } from '@mantine/core';
import { Link, linkOptions, useNavigate } from '@tanstack/react-router';
import { Gauge, IdCard, Library, Network, Workflow } from 'lucide-react';
import { useState } from 'react';
import { useCommand } from '../../api';
import { Editor, SaveBar } from '../../editing/editor';
import { LeaveGuard } from '../../editing/leave-guard';
import { pick, useDraft, useNewest } from '../../editing/use-draft';
import { ButtonLink, Notice, sentenceCase } from '../../ui';
import { CreateTeam, UpdateTeam, type Team } from '../documents';
import { TeamAvatar } from '../team-look';
import { TeamMenu } from '../team-menu';
import classes from '../teams.module.css';
import { CoordinationSection, LimitsSection } from './rule-sections';
import { KnowledgeSection } from './knowledge-section';
import { ProfileSection } from './profile-section';
import { StructureSection } from './structure-section';
import { changesOf, draftOf, obstaclesIn, type Places } from './team-draft';

const ICONS = {
  profile: IdCard,
  structure: Network,
  coordination: Workflow,
  limits: Gauge,
  knowledge: Library,
};

/** `live` is left out for a new team, and is null once the team has been deleted. */
export function TeamEditor({ live, section }: { live?: Team | null; section: string }) {
  const { entry: team, gone, accept } = useNewest(live);
  const stored = gone ? undefined : team;
  const draft = useDraft(draftOf(team));
  const [places, setPlaces] = useState<Places>({});
  const create = useCommand(CreateTeam, { inline: true });
  const update = useCommand(UpdateTeam, { inline: true });
  const navigate = useNavigate();
  const { value, changed } = draft;
  const look = { ...value, id: team?.id ?? '' };
  const address = (name: string) =>
    team
      ? linkOptions({ to: '/teams/$teamId/edit/$section', params: { teamId: team.id, section: name } })
      : linkOptions({ to: '/new-team/$section', params: { section: name } });

  async function save() {
    if (stored) {
      const saved = (await update.run({ team: stored.id, changes: changesOf(pick(value, changed), places) }))
        ?.updateTeam.team;
      if (!saved) return;
      accept(saved);
      draft.settle(draftOf(saved));
    } else {
      const { members = [], ...settings } = changesOf(value, places);
      const teamId = (await create.run({ input: { ...settings, members } }))?.createTeam.id;
      if (teamId)
        await navigate({ to: '/teams/$teamId', params: { teamId }, replace: true, ignoreBlocker: true });
    }
  }

  return (
    <Editor
      list="teams"
      title={value.name.trim() || (team?.name ?? 'New team')}
      emblem={<TeamAvatar team={look} size={24} />}
      actions={
        stored && (
          <>
            <ButtonLink
              size="xs"
              variant="default"
              flex="none"
              to="/teams/$teamId"
              params={{ teamId: stored.id }}
            >
              Open
            </ButtonLink>
            <TeamMenu team={stored} onDeleted={() => void navigate({ to: '/teams', ignoreBlocker: true })} />
          </>
        )
      }
      bar={
        <SaveBar
          create={stored ? undefined : 'Create team'}
          dirty={changed.length > 0}
          obstacles={obstaclesIn(value).map(({ text, section: where }) => ({
            text,
            onClick: () => void navigate(address(where)),
          }))}
          contested={draft.contested}
          command={stored ? update : create}
          onSave={save}
          onDiscard={draft.discard}
        />
      }
    >
      <LeaveGuard dirty={changed.length > 0} home={team ? `/teams/${team.id}/edit` : '/new-team'} />
      <Box className={classes.railed} maw={1040} mx="auto">
        <nav aria-label="Sections" className={classes.rail}>
          {Object.entries(ICONS).map(([name, Icon]) => (
            <div key={name} className={classes.stop}>
              <Link {...address(name)}>
                <Box visibleFrom="xs" display="flex">
                  <Icon size={16} />
                </Box>
                {sentenceCase(name)}
              </Link>
            </div>
          ))}
        </nav>
        <Stack gap={32}>
          {gone && (
            <Notice tone="amber">
              This team has been deleted. You can create it again from what is here.
            </Notice>
          )}
          {section === 'structure' ? (
            <StructureSection draft={draft} stored={stored} places={places} onPlaces={setPlaces} />
          ) : section === 'coordination' ? (
            <CoordinationSection draft={draft} />
          ) : section === 'limits' ? (
            <LimitsSection draft={draft} />
          ) : section === 'knowledge' ? (
            <KnowledgeSection team={stored?.id} />
          ) : (
            <ProfileSection draft={draft} look={look} />
          )}
        </Stack>
      </Box>
    </Editor>
  );
}
