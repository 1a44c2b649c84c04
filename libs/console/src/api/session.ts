// The token is kept in localStorage and sent as a header. A cookie would also go to every other port of this host.
const KEY = 'musterlog.token';
const OWN_ID = 'musterlog.me';

export const storedToken = (): string | null => localStorage.getItem(KEY);

/** The log's id for whoever has signed in. */
export const ownId = (): string => localStorage.getItem(OWN_ID) ?? 'admin';

export function credentials(token = storedToken()): Record<string, string> {
  return { authorization: `Bearer ${token ?? ''}`, 'musterlog-channel': 'console' };
}

/** Takes the token of a sign-in link out of the address bar. */
export function takeTokenFromLink(): string | null {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null) history.replaceState(null, '', location.pathname + location.search);
  return token;
}

/** Keeps the token if the gateway accepts it. Gives the reason if it does not. */
export async function signIn(token: string): Promise<string | undefined> {
  const wrong = 'That is not the token of this Musterlog.';
  if (!/^[ -~]+$/.test(token)) return wrong;
  const response = await fetch('/graphql', {
    method: 'POST',
    headers: { ...credentials(token), 'content-type': 'application/json' },
    body: JSON.stringify({ query: '{ me { id } }' }),
  }).catch(() => undefined);
  if (response?.status === 401) return wrong;
  if (response?.status === 429) return 'There have been too many tries. Wait a minute.';
  if (response?.status === 403)
    return 'The gateway takes this page for another site. A proxy in front of it must pass on the Host header.';
  if (!response?.ok) return 'The gateway does not answer. Is Musterlog running?';
  const { data } = (await response.json()) as { data: { me: { id: string } } };
  localStorage.setItem(OWN_ID, data.me.id);
  localStorage.setItem(KEY, token);
  return undefined;
}

/** Loading the page afresh leaves nothing of the session in memory. */
export function signOut(): void {
  localStorage.removeItem(OWN_ID);
  localStorage.removeItem(KEY);
  sessionStorage.clear();
  location.reload();
}

/** Other tabs follow a sign-in or a sign-out, and a link may be opened in a tab that is already here. */
export function followSession(): void {
  addEventListener('storage', ({ key }) => {
    if (key === KEY || key === null) location.reload();
  });
  addEventListener('hashchange', ({ newURL }) => {
    if (new URL(newURL).hash.startsWith('#token=')) location.reload();
  });
}
