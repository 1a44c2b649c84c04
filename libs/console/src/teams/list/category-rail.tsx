import { ActionIcon, Button, Menu, Text, TextInput } from '@mantine/core';
import { Link, useNavigate } from '@tanstack/react-router';
import { Ellipsis, Plus } from 'lucide-react';
import { useState } from 'react';
import { useCommand } from '../../api';
import { FormDialog } from '../../editing/form-dialog';
import { Confirm, draggable, dropTarget } from '../../ui';
import { UpdateTeam } from '../documents';
import type { TeamsSearch } from '../routes';
import classes from '../teams.module.css';
import { CreateCategory, DeleteCategory, MoveCategory, RenameCategory, type Category } from './documents';

const FIXED = 'uncategorized';

function NameDialog({ category, onClose }: { category?: Category; onClose: () => void }) {
  const create = useCommand(CreateCategory, { inline: true });
  const rename = useCommand(RenameCategory, { inline: true });
  const [name, setName] = useState(category?.name ?? '');
  async function save() {
    if (await (category ? rename.run({ category: category.id, name }) : create.run({ name }))) onClose();
  }
  return (
    <FormDialog
      title={category ? 'Rename the category' : 'New category'}
      action="Save"
      ready={name.trim() !== ''}
      command={category ? rename : create}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        data-autofocus
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

export function CategoryRail({ categories, search }: { categories: Category[]; search: TeamsSearch }) {
  const update = useCommand(UpdateTeam);
  const move = useCommand(MoveCategory);
  const remove = useCommand(DeleteCategory);
  const navigate = useNavigate();
  const [open, setOpen] = useState<{ to: 'name' | 'delete'; category?: Category }>();
  const close = () => setOpen(undefined);
  const link = (category: string | undefined, name: string, count: number) => (
    <Link
      to="/teams"
      search={{ ...search, category }}
      activeOptions={{ explicitUndefined: true }}
      draggable={false}
    >
      <Text span inherit truncate flex={1}>
        {name}
      </Text>
      <Text span size="xs" c="dimmed">
        {count}
      </Text>
    </Link>
  );
  async function confirm(category: string) {
    if (await remove.run({ category }))
      await navigate({ to: '/teams', search: { ...search, category: undefined } });
    close();
  }

  return (
    <nav aria-label="Categories" className={classes.rail}>
      <div className={classes.stop}>
        {link(
          undefined,
          'All teams',
          categories.reduce((sum, { teamCount }) => sum + teamCount, 0),
        )}
      </div>
      {categories.map((category, index) => (
        <div
          key={category.id}
          className={classes.stop}
          {...draggable('category', category.id)}
          {...dropTarget({
            team: (team) => void update.run({ team, changes: { category: category.id } }),
            category: (other) => void move.run({ category: other, index }),
          })}
        >
          {link(category.id, category.name, category.teamCount)}
          {category.id !== FIXED && category.id === search.category && (
            <Menu position="bottom-end">
              <Menu.Target>
                <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${category.name}`}>
                  <Ellipsis size={16} />
                </ActionIcon>
              </Menu.Target>
              <Menu.Dropdown>
                <Menu.Item onClick={() => setOpen({ to: 'name', category })}>Rename</Menu.Item>
                <Menu.Item
                  disabled={index === 0}
                  onClick={() => void move.run({ category: category.id, index: index - 1 })}
                >
                  Move up
                </Menu.Item>
                <Menu.Item c="var(--tone-red)" onClick={() => setOpen({ to: 'delete', category })}>
                  Delete
                </Menu.Item>
              </Menu.Dropdown>
            </Menu>
          )}
        </div>
      ))}
      <Button
        size="xs"
        h={32}
        px={8}
        flex="none"
        justify="flex-start"
        variant="subtle"
        color="gray"
        leftSection={<Plus size={14} />}
        onClick={() => setOpen({ to: 'name' })}
      >
        New category
      </Button>
      {open?.to === 'name' && <NameDialog category={open.category} onClose={close} />}
      <Confirm
        opened={open?.to === 'delete'}
        title="Delete this category?"
        action="Delete category"
        pending={remove.pending}
        onClose={close}
        onConfirm={() => void confirm(open?.category?.id ?? '')}
      >
        Its teams become uncategorized.
      </Confirm>
    </nav>
  );
}
