import { Anchor, Button, type AnchorProps, type ButtonProps } from '@mantine/core';
import { createLink } from '@tanstack/react-router';
import type { ComponentProps } from 'react';

type Native = Omit<ComponentProps<'a'>, 'style' | 'color'>;

// Mantine's `component={Link}` would lose the types of the route's parameters.
export const ButtonLink = createLink((props: ButtonProps & Native) => <Button component="a" {...props} />);
export const TextLink = createLink((props: AnchorProps & Native) => <Anchor inherit {...props} />);
