import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

/** A relative link would lead into the console, which its author knows nothing of. */
const outsideOnly = (url: string) => (/^(https?:\/\/|mailto:)/i.test(url) ? url : undefined);

function OutsideLink({ href, children }: { href?: string; children?: ReactNode }) {
  if (!href) return <span>{children}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}

const components: Components = {
  a: OutsideLink,
  img: ({ alt }) => <em>[Image{alt ? `: ${alt}` : ''}]</em>,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label="Done" />,
  // What scrolls must be within the keyboard's reach.
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  // The page has the only first-level heading.
  h1: ({ children }) => <h2 data-title>{children}</h2>,
};

export default function Formatted({ children }: { children: string }) {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={components} urlTransform={outsideOnly}>
      {children}
    </ReactMarkdown>
  );
}
