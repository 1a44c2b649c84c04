import { lazy, memo, Suspense } from 'react';
import classes from './markdown.module.css';

/** Parsing takes far more than linear time on some texts. */
const MOST_CHARACTERS = 200_000;

const Formatted = lazy(() => import('./markdown-formatted'));

/** Text from users and models. Its HTML is shown as text, and it loads nothing. */
export const Markdown = memo(function Markdown({ children }: { children: string }) {
  const plain = <p className={classes.plain}>{children}</p>;
  return (
    <div className={classes.prose}>
      {children.length > MOST_CHARACTERS ? (
        plain
      ) : (
        <Suspense fallback={plain}>
          <Formatted>{children}</Formatted>
        </Suspense>
      )}
    </div>
  );
});
