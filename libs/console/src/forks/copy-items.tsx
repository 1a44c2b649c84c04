import { Menu } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { Columns2, FileDown } from 'lucide-react';
import { download } from '../api';

/** For a mission's menu. */
export function CopyItems({ mission: missionId }: { mission: string }) {
  const navigate = useNavigate();
  return (
    <>
      <Menu.Item
        leftSection={<Columns2 size={14} />}
        onClick={() => void navigate({ to: '/missions/$missionId/compare', params: { missionId } })}
      >
        Compare with another mission
      </Menu.Item>
      <Menu.Item
        leftSection={<FileDown size={14} />}
        onClick={() => void download(`/missions/${missionId}/export`, `${missionId}.musterlog`)}
      >
        Export for audit
      </Menu.Item>
    </>
  );
}
