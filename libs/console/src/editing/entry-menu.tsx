import { ActionIcon, Menu } from '@mantine/core';
import { Download, Ellipsis, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Confirm } from '../ui';
import { exportYaml, type Kind } from './yaml-files';

interface Props {
  kind: Kind;
  entry: { id: string; name: string };
  /** Edits that an export would not hold. */
  dirty?: boolean;
  /** What deleting it means. */
  warning: string;
  deleting: boolean;
  /** Gives something truthy once it is deleted. */
  onDelete: () => Promise<unknown>;
  onDeleted?: () => void;
  /** Further items, which come first. */
  children?: ReactNode;
}

/** Exports or deletes a stored agent or team. */
export function EntryMenu({ kind, entry, dirty, warning, deleting, onDelete, onDeleted, children }: Props) {
  const [asking, setAsking] = useState(false);
  async function confirm() {
    const done = await onDelete();
    setAsking(false);
    if (done) onDeleted?.();
  }
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${entry.name}`}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {children}
          <Menu.Item leftSection={<Download size={16} />} onClick={() => void exportYaml(kind, entry.id)}>
            {dirty ? 'Export as last saved' : 'Export as YAML'}
          </Menu.Item>
          <Menu.Item c="var(--tone-red)" leftSection={<Trash2 size={16} />} onClick={() => setAsking(true)}>
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {asking && (
        <Confirm
          opened
          title={`Delete this ${kind}?`}
          action={`Delete ${kind}`}
          pending={deleting}
          onConfirm={() => void confirm()}
          onClose={() => setAsking(false)}
        >
          {warning}
        </Confirm>
      )}
    </>
  );
}
