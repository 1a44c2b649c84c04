import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import classes from './fold.module.css';

/** Its content is rendered only while it is open. */
export function Fold({
  summary,
  open: atFirst = false,
  children,
}: {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}) {
  const [open, setOpen] = useState(atFirst);
  return (
    <details
      className={classes.fold}
      open={open}
      onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
    >
      <summary>
        <ChevronRight size={14} color="var(--text-quiet)" />
        {summary}
      </summary>
      {open && <div style={{ paddingLeft: 21 }}>{children}</div>}
    </details>
  );
}

export const Output = ({ children }: { children: ReactNode }) => (
  <pre className={classes.output} tabIndex={0}>
    {children}
  </pre>
);
