import { notifications } from '@mantine/notifications';
import { client, graphql, messageOf, saveFile } from '../api';

export type Kind = 'team' | 'agent';

const EXPORTS = {
  team: graphql(`
    query TeamAsYaml($id: ID!) {
      yaml: exportTeam(id: $id)
    }
  `),
  agent: graphql(`
    query AgentAsYaml($id: ID!) {
      yaml: exportAgent(id: $id)
    }
  `),
};

/** What one request may hold. */
const MAX_FILE_BYTES = 2 * 1024 * 1024;

export async function exportYaml(kind: Kind, id: string): Promise<void> {
  const { data, error } = await client.query(EXPORTS[kind], { id }, { requestPolicy: 'network-only' });
  if (data?.yaml) {
    saveFile(data.yaml, `${id}.${kind}.yaml`);
    return;
  }
  const message = error ? messageOf(error) : 'It has been deleted.';
  notifications.show({ color: 'red', title: `Could not export the ${kind}`, message });
}

/** Throws a sentence for the user. */
export async function readYaml(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`${file.name} is larger than 2 MiB, the most that can be imported.`);
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsText(file);
  });
  if (text.includes('\uFFFD'))
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8, and choose it again.`);
  return text;
}
