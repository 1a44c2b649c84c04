import {
  Button,
  createTheme,
  Drawer,
  Menu,
  Modal,
  Notification,
  Paper,
  Tooltip,
  type CSSVariablesResolver,
  type MantineColorsTuple,
} from '@mantine/core';

const shades = (list: string) => list.split(' ').map((hex) => `#${hex}`) as unknown as MantineColorsTuple;
const overlayProps = { backgroundOpacity: 0.4 };
const closeButtonProps = { 'aria-label': 'Close' };

export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontSizes: { xs: '0.75rem', sm: '0.84375rem', md: '0.875rem', lg: '1rem', xl: '1.125rem' },
  fontWeights: { medium: '500' },
  headings: {
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.375rem', lineHeight: '1.3' },
      h2: { fontSize: '1.0625rem', lineHeight: '1.35' },
      h3: { fontSize: '0.9375rem', lineHeight: '1.4' },
      h4: { fontSize: '0.875rem', lineHeight: '1.4' },
    },
  },
  colors: {
    brand: shades('f0f1fe e0e2fc c4c7f9 abaff7 979cf4 777ceb 6165e3 4f52d9 4143bd 363899'),
    gray: shades('f8f8fa f2f2f5 e9e9ee dedee5 cfcfd8 a9a9b6 7d7d8b 53535f 35353e 1e1e24'),
    dark: shades('e6e6ea c2c2ca 9d9da9 74747f 33333b 2a2a31 1f1f24 17171b 121215 0d0d10'),
    red: shades('fef2f2 fee2e2 fecaca fca5a5 f87171 ef4444 dc2626 c81e1e a91b1b 7f1d1d'),
  },
  black: '#1e1e24',
  primaryColor: 'brand',
  primaryShade: 7,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Button: Button.extend({ styles: { root: { fontWeight: 500 } } }),
    Drawer: Drawer.extend({ defaultProps: { position: 'right', overlayProps, closeButtonProps } }),
    Modal: Modal.extend({ defaultProps: { centered: true, radius: 'lg', overlayProps, closeButtonProps } }),
    Menu: Menu.extend({ defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } }),
    Notification: Notification.extend({ defaultProps: { closeButtonProps, withBorder: true } }),
    Paper: Paper.extend({ defaultProps: { radius: 'md' } }),
    Tooltip: Tooltip.extend({
      defaultProps: { openDelay: 300, fz: 'xs', events: { hover: true, focus: true, touch: false } },
    }),
  },
});

/** Mantine's own quiet colours fall short of a 4.5 : 1 contrast. */
const readable = {
  '--mantine-color-dimmed': 'var(--text-quiet)',
  '--mantine-color-placeholder': 'var(--text-faint)',
  '--mantine-color-error': 'var(--tone-red)',
};
export const cssVariables: CSSVariablesResolver = () => ({ variables: {}, light: readable, dark: readable });
