import { Textarea, type TextareaProps } from '@mantine/core';

const styles = { input: { fontFamily: 'var(--mantine-font-family-monospace)' } };

/** For JSON and YAML. */
export const CodeInput = (props: TextareaProps) => (
  <Textarea
    autosize
    minRows={3}
    maxRows={16}
    spellCheck={false}
    autoCapitalize="off"
    styles={styles}
    {...props}
  />
);
