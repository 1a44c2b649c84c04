import { Anchor, Button, type AnchorProps, type ButtonProps } from '@mantine/core';
import { createLink } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';

type Native = Omit<ComponentProps<'a'>, 'style' | 'color'>;

// Mantine's `component={Link}` would lose the types of the route's parameters.
export const ButtonLink = createLink((props: ButtonProps & Native) => <Button component="a" {...props} />);
export const TextLink = createLink((props: AnchorProps & Native) => <Anchor inherit {...props} />);

/** For an address from a user or a model. A relative one would lead into the console, which its author knows nothing of. */
export function OutsideLink({ href = '', children }: { href?: string; children?: ReactNode }) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>;
  return (
    <Anchor
      inherit
      c="var(--tone-brand)"
      underline="always"
      href={href}
      title={href}
      target="_blank"
      rel="noopener noreferrer nofollow"
    >
      {children}
    </Anchor>
  );
}
