import { Button, Checkbox, NumberInput, Text, Textarea } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { GitFork } from 'lucide-react';
import { useState } from 'react';
import { isWholeModel, ModelPicker } from '../agents/controls/model-picker';
import { useCommand } from '../api';
import { FormDialog } from '../editing/form-dialog';
import { ForkMission } from './documents';

interface Point {
  mission: string;
  position: number;
}

function ForkDialog({ onClose, ...point }: Point & { onClose: () => void }) {
  const fork = useCommand(ForkMission, { inline: true });
  const navigate = useNavigate();
  const [model, setModel] = useState<string | null>(null);
  const [text, setText] = useState('');
  const [budget, setBudget] = useState<number | string>('');
  const [resume, setResume] = useState(false);

  async function submit() {
    const choices = {
      model,
      resume,
      instruction: text.trim() || null,
      budgetUsd: budget === '' ? null : Number(budget),
    };
    const missionId = (await fork.run({ ...point, ...choices }))?.forkMission.id;
    if (!missionId) return;
    onClose();
    await navigate({ to: '/missions/$missionId/$view', params: { missionId, view: 'run' } });
  }

  return (
    <FormDialog
      title={`Fork at position ${point.position}`}
      action="Fork"
      dirty={text !== ''}
      ready={isWholeModel(model)}
      command={fork}
      onSubmit={submit}
      onClose={onClose}
    >
      <Text size="sm" c="dimmed">
        A new mission goes on from here, and this one stays as it is. Earlier steps are not paid for again.
        What was approved and not yet done is asked again.
      </Text>
      <ModelPicker
        value={model}
        onChange={setModel}
        inherited={{ label: 'As it was', model: 'Each keeps its model' }}
      />
      <Textarea
        label="Instruction to the lead"
        autosize
        minRows={2}
        maxRows={10}
        value={text}
        onChange={({ currentTarget }) => setText(currentTarget.value)}
      />
      <NumberInput
        label="Budget in dollars"
        placeholder="The same cap"
        min={0}
        hideControls
        value={budget}
        onChange={setBudget}
      />
      <Checkbox
        label="Go on at once"
        checked={resume}
        onChange={({ currentTarget }) => setResume(currentTarget.checked)}
      />
    </FormDialog>
  );
}

export function ForkButton({ mission, position }: Point) {
  // A running mission moves on while the dialog is open.
  const [point, setPoint] = useState<Point>();
  return (
    <>
      <Button
        size="xs"
        variant="default"
        leftSection={<GitFork size={14} />}
        onClick={() => setPoint({ mission, position })}
      >
        Fork from here
      </Button>
      {point && <ForkDialog {...point} onClose={() => setPoint(undefined)} />}
    </>
  );
}
