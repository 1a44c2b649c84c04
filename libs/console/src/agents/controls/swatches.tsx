import { useId, type ReactNode } from 'react';
import classes from './controls.module.css';

interface Props<Value> {
  label: string;
  choices: readonly { value: Value; name: string; paint: string }[];
  /** The chosen one's paint. */
  chosen: string | undefined;
  onChange: (value: Value) => void;
  children?: ReactNode;
}

/** Radio buttons that are each a colour or a gradient. */
export function Swatches<Value>({ label, choices, chosen, onChange, children }: Props<Value>) {
  const group = useId();
  return (
    <div className={classes.swatches} role="group" aria-label={label}>
      {choices.map(({ value, name, paint }) => (
        <input
          key={paint}
          type="radio"
          name={group}
          className={classes.swatch}
          style={{ background: paint }}
          aria-label={name}
          title={name}
          checked={paint === chosen}
          onChange={() => onChange(value)}
        />
      ))}
      {children}
    </div>
  );
}
