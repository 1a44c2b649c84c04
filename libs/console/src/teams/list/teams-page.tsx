import { Button, Group, Menu, NativeSelect, SegmentedControl } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { FolderInput, Info, Pencil, Plus, Upload, Users } from 'lucide-react';
import { useCommand, useLive } from '../../api';
import { ImportDialog } from '../../editing/import-dialog';
import { matches, SearchBox } from '../../editing/search-box';
import { oneOf } from '../../editing/search-parameters';
import { ButtonLink, EmptyState, Loaded, Page, PageHeader } from '../../ui';
import { UpdateTeam } from '../documents';
import type { TeamsSearch } from '../routes';
import { TeamMenu } from '../team-menu';
import classes from '../teams.module.css';
import { CategoryRail } from './category-rail';
import { ListedTeams, type Listed } from './documents';
import { TeamInfo } from './team-info';
import { TeamCards, TeamTable } from './team-listings';

const STATES = [
  { value: '', label: 'Live or offline' },
  { value: 'live', label: 'Live' },
  { value: 'offline', label: 'Offline' },
];

const fits = (team: Listed, { q = '', category, state }: TeamsSearch): boolean =>
  (category ?? team.category.id) === team.category.id &&
  (state === undefined || team.live === (state === 'live')) &&
  matches(q, [team.name, team.purpose, ...team.members.map(({ agent }) => agent.name)]);

export function TeamsPage() {
  const live = useLive(ListedTeams, {});
  const update = useCommand(UpdateTeam);
  const search = useSearch({ from: '/teams' });
  const navigate = useNavigate();
  const show = (changes: TeamsSearch) =>
    void navigate({ to: '/teams', search: { ...search, ...changes }, replace: true });
  const Listing = search.layout === 'table' ? TeamTable : TeamCards;
  const informed = live.data?.teams.nodes.find(({ id }) => id === search.info);

  const menu = (team: Listed) => (
    <TeamMenu team={team}>
      <Menu.Item leftSection={<Info size={16} />} onClick={() => show({ info: team.id })}>
        Info
      </Menu.Item>
      <Menu.Item
        leftSection={<Pencil size={16} />}
        onClick={() =>
          void navigate({
            to: '/teams/$teamId/edit/$section',
            params: { teamId: team.id, section: 'profile' },
          })
        }
      >
        Edit
      </Menu.Item>
      <Menu.Sub>
        <Menu.Sub.Target>
          <Menu.Sub.Item leftSection={<FolderInput size={16} />}>Move to</Menu.Sub.Item>
        </Menu.Sub.Target>
        <Menu.Sub.Dropdown>
          {live.data?.categories.map(({ id, name }) => (
            <Menu.Item
              key={id}
              disabled={id === team.category.id}
              onClick={() => void update.run({ team: team.id, changes: { category: id } })}
            >
              {name}
            </Menu.Item>
          ))}
        </Menu.Sub.Dropdown>
      </Menu.Sub>
    </TeamMenu>
  );

  return (
    <Page>
      <PageHeader
        title="Teams"
        description="Open a team to give it a mission."
        actions={
          <>
            <Button
              variant="default"
              leftSection={<Upload size={16} />}
              onClick={() => show({ dialog: 'import' })}
            >
              Import
            </Button>
            <ButtonLink
              to="/new-team/$section"
              params={{ section: 'profile' }}
              leftSection={<Plus size={16} />}
            >
              New team
            </ButtonLink>
          </>
        }
      />
      <Loaded live={live}>
        {({ categories, teams: { nodes } }) => {
          const found = nodes.filter((team) => fits(team, search));
          return (
            <div className={classes.railed}>
              <CategoryRail categories={categories} search={search} />
              <div>
                <Group gap="xs" mb="md">
                  <SearchBox
                    label="Search teams and members"
                    value={search.q ?? ''}
                    onChange={(q) => show({ q: q || undefined })}
                  />
                  <NativeSelect
                    aria-label="State"
                    data={STATES}
                    value={search.state ?? ''}
                    onChange={(event) =>
                      show({ state: oneOf(['live', 'offline'], event.currentTarget.value) })
                    }
                  />
                  <SegmentedControl
                    aria-label="Layout"
                    data={['Cards', 'Table']}
                    value={search.layout ? 'Table' : 'Cards'}
                    onChange={(layout) => show({ layout: layout === 'Table' ? 'table' : undefined })}
                  />
                </Group>
                {found.length > 0 ? (
                  <Listing teams={found} menu={menu} />
                ) : nodes.length === 0 ? (
                  <EmptyState icon={Users} title="No teams yet">
                    Create one, or import one from a YAML file.
                  </EmptyState>
                ) : (
                  <EmptyState
                    icon={Users}
                    title="No team matches"
                    action={
                      <ButtonLink to="/teams" variant="default">
                        Show all teams
                      </ButtonLink>
                    }
                  >
                    To put a team in a category, drag it there.
                  </EmptyState>
                )}
              </div>
            </div>
          );
        }}
      </Loaded>
      {informed && <TeamInfo team={informed} onClose={() => show({ info: undefined })} />}
      {search.dialog && <ImportDialog kind="team" onClose={() => show({ dialog: undefined })} />}
    </Page>
  );
}
