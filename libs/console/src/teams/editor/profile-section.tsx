import { Box, NativeSelect, Textarea, TextInput } from '@mantine/core';
import type { ComponentProps } from 'react';
import { Swatches } from '../../agents';
import { useLive } from '../../api';
import { excessOf, Panel, Section, Setting } from '../../editing/setting';
import type { Draft } from '../../editing/use-draft';
import { Categories } from '../documents';
import { gradientOf, GRADIENTS, paintOf, TeamAvatar, TeamCover } from '../team-look';
import classes from '../teams.module.css';
import { ImageButton } from './image-button';
import type { TeamDraft } from './team-draft';

const CHOICES = GRADIENTS.map(([name, value]) => ({ name, value, paint: paintOf(value) }));

export function ProfileSection({
  draft: { value, set },
  look,
}: {
  draft: Draft<TeamDraft>;
  look: ComponentProps<typeof TeamCover>['team'];
}) {
  const categories = useLive(Categories, {}).data?.categories ?? [];
  return (
    <>
      <Section title="Profile">
        <Panel>
          <Setting label="Name" meaning="Required.">
            {(id) => (
              <TextInput
                id={id}
                required
                value={value.name}
                error={excessOf(value.name, 100)}
                onChange={(event) => set({ name: event.currentTarget.value })}
              />
            )}
          </Setting>
          <Setting label="Category">
            {(id) => (
              <NativeSelect
                id={id}
                data={categories.map((one) => ({ value: one.id, label: one.name }))}
                value={value.category}
                onChange={(event) => set({ category: event.currentTarget.value })}
              />
            )}
          </Setting>
          <Setting label="Purpose" meaning="What this team is for." layout="below">
            {(id) => (
              <Textarea
                id={id}
                autosize
                minRows={2}
                maxRows={10}
                value={value.purpose}
                error={excessOf(value.purpose, 20_000)}
                onChange={(event) => set({ purpose: event.currentTarget.value })}
              />
            )}
          </Setting>
        </Panel>
      </Section>
      <Section title="Look">
        <Box className={classes.card} mb="sm">
          <TeamCover team={look} height={84} />
          <Box px="md" pb="xs" display="flex">
            <span className={classes.badge}>
              <TeamAvatar team={look} size={40} />
            </span>
          </Box>
        </Box>
        <Panel>
          <Setting label="Gradient" meaning="Shown wherever there is no picture.">
            <Swatches
              label="Gradient"
              choices={CHOICES}
              chosen={paintOf(gradientOf(look))}
              onChange={(gradient) => set({ gradient })}
            />
          </Setting>
          <Setting label="Cover" meaning="PNG, JPEG, WebP or GIF.">
            <ImageButton kind="cover" value={value.cover} onChange={(cover) => set({ cover })} />
          </Setting>
          <Setting label="Avatar" meaning="Best when square.">
            <ImageButton kind="avatar" value={value.avatar} onChange={(avatar) => set({ avatar })} />
          </Setting>
        </Panel>
      </Section>
    </>
  );
}
