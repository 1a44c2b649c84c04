import { useLocalStorage } from '@mantine/hooks';
import { usePlace } from '../places';
import run from '../run.module.css';
import { useScene } from '../scene';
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
  return (
    <div className={`${run.scroll} ${classes.panes}`}>
      {(focused.length > 0 ? focused : order).map((member) => (
        <Pane
          key={member.id}
          member={member}
          index={order.indexOf(member)}
          focused={member.id === agent}
          onFocus={() => go({ agent: member.id === agent ? undefined : member.id })}
          onMove={move}
        />
      ))}
    </div>
  );
}
