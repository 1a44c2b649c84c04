import {
  Button,
  CloseButton,
  FileButton,
  Group,
  List,
  Paper,
  Radio,
  Stack,
  Text,
  Textarea,
} from '@mantine/core';
import { FileText, Upload } from 'lucide-react';
import { useState } from 'react';
import { graphql, messageOf, useCommand, type Scalar } from '../api';
import { ButtonLink, Notice } from '../ui';
import { Dialog, FormDialog } from './form-dialog';
import { readYaml, type Kind } from './yaml-files';

const IMPORTS = {
  team: graphql(`
    mutation ImportTeam($yaml: String!, $onClash: OnClash, $idempotencyKey: String!) {
      receipt: importTeam(yaml: $yaml, onClash: $onClash, idempotencyKey: $idempotencyKey) {
        id
        notes
        refusal {
          message
        }
      }
    }
  `),
  agent: graphql(`
    mutation ImportAgent($yaml: String!, $onClash: OnClash, $idempotencyKey: String!) {
      receipt: importAgent(yaml: $yaml, onClash: $onClash, idempotencyKey: $idempotencyKey) {
        id
        notes
        refusal {
          message
        }
      }
    }
  `),
};

const EXAMPLES = {
  team: 'name: Reviewers\nmembers:\n  - { id: ada, role: worker }\n  - { id: bo, role: verifier }',
  agent: 'name: Ada\nposition: Backend engineer\ninstructions: Write the test first.',
};

export function ImportDialog({ kind, onClose }: { kind: Kind; onClose: () => void }) {
  const command = useCommand(IMPORTS[kind], { inline: true });
  const [pasted, setPasted] = useState('');
  const [file, setFile] = useState<{ name: string; text: string }>();
  const [unreadable, setUnreadable] = useState<string>();
  const [onClash, setOnClash] = useState<Scalar<'OnClash'>>('keepBoth');
  const [imported, setImported] = useState<{ id: string | null; notes: string[] }>();
  const title = kind === 'team' ? 'Import a team' : 'Import an agent';

  async function choose(chosen: File) {
    try {
      setFile({ name: chosen.name, text: await readYaml(chosen) });
      setUnreadable(undefined);
    } catch (error) {
      setUnreadable(messageOf(error));
    }
  }

  if (imported?.id) {
    const { id, notes } = imported;
    return (
      <Dialog title={title} size="lg" onClose={onClose}>
        <Stack>
          <Notice tone="green">The {kind} is imported.</Notice>
          {notes.length > 0 && (
            <List size="sm" spacing={4}>
              {notes.map((note) => (
                <List.Item key={note}>{note}</List.Item>
              ))}
            </List>
          )}
          <Group justify="flex-end" gap="xs">
            {kind === 'team' ? (
              <ButtonLink
                variant="default"
                to="/teams/$teamId/edit/$section"
                params={{ teamId: id, section: 'profile' }}
              >
                Edit the team
              </ButtonLink>
            ) : (
              <ButtonLink variant="default" to="/agents/$agentId" params={{ agentId: id }}>
                Edit the agent
              </ButtonLink>
            )}
            <Button onClick={onClose} data-autofocus>
              Done
            </Button>
          </Group>
        </Stack>
      </Dialog>
    );
  }

  return (
    <FormDialog
      title={title}
      action="Import"
      size="lg"
      dirty={pasted !== ''}
      ready={file !== undefined || pasted.trim() !== ''}
      command={{ pending: command.pending, problem: unreadable ?? command.problem }}
      onSubmit={async () => {
        setUnreadable(undefined);
        setImported((await command.run({ yaml: file?.text ?? pasted, onClash }))?.receipt);
      }}
      onClose={onClose}
    >
      {file ? (
        <Paper withBorder px="sm" py="xs">
          <Group gap="xs" wrap="nowrap">
            <FileText size={16} />
            <Text flex={1} truncate>
              {file.name}
            </Text>
            <CloseButton aria-label="Choose another file" onClick={() => setFile(undefined)} />
          </Group>
        </Paper>
      ) : (
        <>
          <FileButton
            key={unreadable}
            accept=".yaml,.yml,.json"
            onChange={(chosen) => void (chosen && choose(chosen))}
          >
            {(props) => (
              <Button {...props} variant="default" leftSection={<Upload size={16} />} data-autofocus>
                Choose a YAML file
              </Button>
            )}
          </FileButton>
          <Textarea
            label="Or paste it"
            rows={7}
            spellCheck={false}
            placeholder={EXAMPLES[kind]}
            styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
            value={pasted}
            onChange={(event) => setPasted(event.currentTarget.value)}
          />
        </>
      )}
      <Radio.Group
        label={`If a different ${kind === 'team' ? 'team or agent' : 'agent'} goes by the same name`}
        value={onClash}
        onChange={setOnClash}
      >
        <Stack gap="xs" mt="xs">
          <Radio value="keepBoth" label="Keep both, and number the newcomer" />
          <Radio value="replace" label="Replace the stored one, wherever it is used" />
          <Radio value="refuse" label="Import nothing" />
        </Stack>
      </Radio.Group>
    </FormDialog>
  );
}
