import { Button } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { Play } from 'lucide-react';
import { useCommand } from '../api';
import { StartDemo } from './documents';

export const ABOUT_DEMO =
  'A team fixes two bugs in a small project, with real tools and tests. Only its model is scripted, so it needs no key and is free.';

export function DemoButton() {
  const demo = useCommand(StartDemo);
  const navigate = useNavigate();
  async function start() {
    const missionId = (await demo.run({}))?.startDemo.id;
    if (missionId) await navigate({ to: '/missions/$missionId/$view', params: { missionId, view: 'run' } });
  }
  return (
    <Button
      variant="default"
      leftSection={<Play size={15} />}
      loading={demo.pending}
      onClick={() => void start()}
    >
      Run the demo
    </Button>
  );
}
