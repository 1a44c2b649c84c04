import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.layer.css';
import '@mantine/notifications/styles.layer.css';
import './theme/global.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'urql';
import { client, connect } from './api/connection';
import { followSession, signIn, storedToken, takeTokenFromLink } from './api/session';
import { SignInPage } from './frame/sign-in-page';
import { createConsoleRouter } from './router';
import { cssVariables, theme } from './theme/theme';

const nonce = document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')?.content ?? '';
// Where the scroll lock of Mantine's dialogs looks for it.
Object.assign(globalThis, { __webpack_nonce__: nonce });

const linked = takeTokenFromLink();
const problem = linked === null ? undefined : await signIn(linked);
followSession();
if (storedToken() !== null) connect();

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariables}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      {storedToken() === null ? (
        <SignInPage linkProblem={problem} />
      ) : (
        <Provider value={client}>
          <Notifications limit={3} />
          <RouterProvider router={createConsoleRouter()} />
        </Provider>
      )}
    </MantineProvider>
  </StrictMode>,
);
