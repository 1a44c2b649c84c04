import { Button, Group, Input, Stack, Stepper, Textarea } from '@mantine/core';
import { useCommand } from '../../api';
import { filled } from '../../editing/items-input';
import { excessOf, Panel } from '../../editing/setting';
import { SwitchSetting } from '../../editing/switch-setting';
import { pick, useDraft } from '../../editing/use-draft';
import { Knowledge } from '../../knowledge';
import { UpdateTeam, type Team } from '../../teams';
import { GuidanceSetting } from '../../teams/shared-settings';
import { Notice, sentenceCase } from '../../ui';
import { ProtocolSetting } from '../cards/protocol';
import { StandardsInput } from '../cards/success';
import { useNextFiles, useNextShelf } from '../composer/next-files';
import { changeNextRun, nextRun, unfinishedIn } from '../composer/next-run';
import { useOutbox } from '../composer/outbox';
import { Outbox } from '../composer/outbox-list';
import { RepositoryPicker } from '../composer/repository-picker';
import { STEPS, usePlace } from '../places';
import classes from '../run.module.css';
import { NextPopulation, NextWorld } from './next-simulation';
import { People } from './people';
import { Summary } from './summary';

export function SetupView({ team }: { team: Team }) {
  const [{ step = 'outcome' }, go] = usePlace();
  const next = nextRun.useValue();
  const { goal } = next;
  const { guidance, teamCommunication, sharedInbox, planApproval } = team.coordination;
  const rules = useDraft({ guidance, teamCommunication, sharedInbox, planApproval });
  const standards = useDraft({
    criteria: team.missionDefaults.criteria ?? [],
    qualitySignals: team.missionDefaults.qualitySignals ?? [],
  });
  const update = useCommand(UpdateTeam, { inline: true });
  const { start } = useOutbox();
  const shelf = useNextShelf();
  const files = useNextFiles();
  const index = STEPS.indexOf(step);
  const { value, set } = rules;
  const wanted = {
    criteria: filled(standards.value.criteria),
    qualitySignals: filled(standards.value.qualitySignals),
  };

  async function begin() {
    if (
      rules.changed.length === 0 ||
      (await update.run({ team: team.id, changes: { coordination: pick(value, rules.changed) } }))
    )
      start(team.id, wanted);
  }

  return (
    <div className={classes.scroll}>
      <Stack className={classes.column} gap="lg">
        <Stepper
          active={index}
          size="xs"
          iconSize={26}
          wrap={false}
          labelPosition="bottom"
          onStepClick={(clicked) => go({ step: STEPS[clicked] })}
          styles={{ separator: { marginInline: 6 } }}
        >
          {STEPS.map((name) => (
            <Stepper.Step
              key={name}

              label={sentenceCase(name)}
            />
          ))}
        </Stepper>
        {step === 'outcome' && (
          <>
            <Textarea
              label="Mission"
              description="What you want done, for a new run."
              autosize
              minRows={3}
              maxRows={14}
              value={goal}
              error={excessOf(goal, 100_000)}
              onChange={(event) => changeNextRun({ goal: event.currentTarget.value })}
            />
            <RepositoryPicker label="Repository" maw={320} />
            <StandardsInput {...standards} />
            <Input.Wrapper
              label="Knowledge"
              description="Files that this run's agents can search, beside the team's own."
              labelElement="div"
              styles={{ description: { marginBottom: 8 } }}
            >
              <Knowledge shelf={shelf} />
            </Input.Wrapper>
            <NextWorld />
          </>
        )}
        {step === 'people' && <People team={team} />}
        {step === 'people' && <NextPopulation />}
        {step === 'collaboration' && (
          <Panel>
            <ProtocolSetting />
            <GuidanceSetting value={value.guidance} onChange={(text) => set({ guidance: text })} />
            <SwitchSetting
              label="Team communication"
              meaning="Off: members write only to the lead."
              value={value.teamCommunication}
              onChange={(on) => set({ teamCommunication: on })}
            />
            <SwitchSetting
              label="Shared inbox"
              meaning="The whole team can read the mail between members."
              value={value.sharedInbox}
              onChange={(on) => set({ sharedInbox: on })}
            />
            <SwitchSetting
              label="Always preview"
              meaning="Even a plan of one task waits for your approval."
              value={value.planApproval === 'always'}
              onChange={(on) =>
                set({ planApproval: on ? 'always' : planApproval === 'never' ? 'never' : 'auto' })
              }
            />
          </Panel>
        )}
        {step === 'review' && <Summary team={team} {...wanted} rules={value} files={files} />}
        <Notice>{update.problem}</Notice>
        <Outbox scope={team.id} />
        <Group gap="xs">
          {index > 0 && (
            <Button variant="default" onClick={() => go({ step: STEPS[index - 1] })}>
              Back
            </Button>
          )}
          {step === 'review' ? (
            <Button
              disabled={
                goal.trim() === '' ||
                team.modelProblem !== null ||
                files.uploading ||
                unfinishedIn(next) !== undefined
              }
              loading={update.pending}
              onClick={() => void begin()}
            >
              Start the mission
            </Button>
          ) : (
            <Button onClick={() => go({ step: STEPS[index + 1] })}>Next</Button>
          )}
        </Group>
      </Stack>
    </div>
  );
}
