import { useLocalStorage } from '@mantine/hooks';
import { useStandsBy } from '../cast';
import { usePlace } from '../places';
import run from '../run.module.css';
import { useScene, type Member } from '../scene';
import { Pane } from './pane';
import classes from './panes.module.css';

export function AgentsView() {
  const { members, team, mission } = useScene();
  const [{ agent }, go] = usePlace();
  const [kept, keep] = useLocalStorage<string[]>({
    key: `musterlog.panes.${mission?.team.id ?? team?.id ?? ''}`,
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const order = [...new Set([...kept, ...members.map(({ id }) => id)])].flatMap((id) =>
    members.filter((member) => member.id === id),
  );
  const focused = order.filter(({ id }) => id === agent);
  const move = (id: string, index: number) =>
    keep(
      order
        .map((member) => member.id)
        .filter((other) => other !== id)
        .toSpliced(index, 0, id),
    );
  const standsBy = useStandsBy();
  const panesOf = (shown: Member[], idle: boolean) =>
    shown.length > 0 && (
      <div className={classes.panes} data-idle={idle || undefined}>
        {shown.map((member) => (
          <Pane
            key={member.id}
            member={member}
            idle={idle}
            index={order.indexOf(member)}
            focused={member.id === agent}
            onFocus={() => go({ agent: member.id === agent ? undefined : member.id })}
            onMove={move}
          />
        ))}
      </div>
    );
  return (
    <div className={`${run.scroll} ${classes.board}`}>
      {panesOf(focused.length > 0 ? focused : order.filter((member) => !standsBy(member)), false)}
      {focused.length === 0 && panesOf(order.filter(standsBy), true)}
    </div>
  );
}
