import { Stack } from '@mantine/core';
import { useThrottledValue } from '@mantine/hooks';
import { useState } from 'react';
import { useLive } from '../../api';
import { Section } from '../../editing/setting';
import { Fold, Loaded } from '../../ui';
import { usePlace } from '../places';
import classes from '../run.module.css';
import { LastPosition, Moment } from './documents';
import { EventRows } from './event-rows';
import { EventSearch } from './event-search';
import { PastState } from './past-state';
import { TimeSlider } from './time-slider';
import { useLatest } from './use-latest';

const ASK_MS = 200;

function History({ mission, last }: { mission: string; last: number }) {
  const [{ at }, go] = usePlace();
  // The address follows once the thumb is let go. With no position in it, the view follows the mission.
  const [held, hold] = useState<{ over: number | undefined; position: number }>();
  if (held && held.over !== at) hold(undefined);
  const position = Math.min(held?.position ?? at ?? last, last);
  const asked = useThrottledValue(position, ASK_MS);
  const live = useLive(Moment, { id: mission, position: asked }, { once: true });
  const moment = useLatest(live.data?.mission ?? undefined);

  function settle(to: number) {
    const next = to >= last ? undefined : to;
    hold(next === at ? undefined : { over: at, position: to });
    go({ at: next });
  }

  return (
    <>
      <TimeSlider
        mission={mission}
        position={position}
        last={last}
        onScrub={(to) => hold({ over: at, position: to })}
        onSettle={settle}
      />
      <div className={classes.scroll}>
        <Loaded live={{ ...live, data: live.error ? undefined : moment }}>
          {({ stateAt, causes }) => {
            const here = causes.filter((event) => event.position === stateAt.position);
            return (
              <Stack gap="lg">
                <PastState past={stateAt} />
                <Section title={`At position ${stateAt.position}`}>
                  <EventRows label="Events here" events={here} onGo={settle} />
                  {causes.length > here.length && (
                    <Fold summary="What led to this">
                      <EventRows label="Causes" events={causes.slice(here.length)} onGo={settle} />
                    </Fold>
                  )}
                </Section>
                <Section
                  title="Events"
                  description="The latest up to here. A filter searches the whole mission."
                >
                  <EventSearch mission={mission} position={stateAt.position} onGo={settle} />
                </Section>
              </Stack>
            );
          }}
        </Loaded>
      </div>
    </>
  );
}

export function HistoryView({ mission }: { mission: string }) {
  const live = useLive(LastPosition, { id: mission });
  return (
    <Loaded live={{ ...live, data: live.data?.mission ?? undefined }}>
      {({ position }) => <History mission={mission} last={position} />}
    </Loaded>
  );
}
