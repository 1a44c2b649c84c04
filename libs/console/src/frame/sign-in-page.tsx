import { Button, Center, Code, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useState } from 'react';
import { signIn } from '../api/session';
import { Notice, PageTitle } from '../ui';
import logo from './logo.svg';

export function SignInPage({ linkProblem }: { linkProblem?: string }) {
  const [token, setToken] = useState('');
  const [problem, setProblem] = useState(linkProblem);
  const [pending, setPending] = useState(false);

  async function submit() {
    setPending(true);
    const pasted = token.trim();
    const linked = new URLSearchParams(URL.parse(pasted)?.hash.slice(1)).get('token');
    const refusal = await signIn(linked ?? pasted);
    if (refusal === undefined) {
      location.reload();
      return;
    }
    setProblem(refusal);
    setPending(false);
  }

  return (
    <Center component="main" mih="100dvh" p="lg" bg="var(--surface-sunken)">
      <PageTitle>Sign in</PageTitle>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <Stack maw={360} gap="lg" pb={60}>
          <Stack align="center" gap="xs" ta="center">
            <img src={logo} alt="" width={44} height={44} />
            <Title order={1} mt="xs">
              Sign in to Musterlog
            </Title>
            <Text c="dimmed">
              Open the link that <Code>musterlog up</Code> printed, or paste a key or the value of{' '}
              <Code>MUSTERLOG_TOKEN</Code>.
            </Text>
          </Stack>
          <PasswordInput
            label="Token"
            autoComplete="current-password"
            autoFocus
            required
            withAsterisk={false}
            value={token}
            onChange={(event) => setToken(event.currentTarget.value)}
          />
          <Notice>{problem}</Notice>
          <Button type="submit" loading={pending}>
            Sign in
          </Button>
        </Stack>
      </form>
    </Center>
  );
}
