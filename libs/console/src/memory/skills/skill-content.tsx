import { Text } from '@mantine/core';
import { Verbatim } from '../../requests';
import { Facts, Fold, formatBytes, formatCount } from '../../ui';

/** Unformatted, since agents will follow all of it, and Markdown can hide text. */
export function SkillContent({ text, files }: { text: string; files: { path: string; bytes: number }[] }) {
  const others = files.filter(({ path }) => path !== 'SKILL.md');
  return (
    <div style={{ overflowWrap: 'anywhere' }}>
      <Verbatim>{text.replaceAll('\r\n', '\n')}</Verbatim>
      {others.length > 0 && (
        <Fold
          open={others.length <= 10}
          summary={
            <Text span size="sm">
              {formatCount(others.length, 'other file')}
            </Text>
          }
        >
          {others.map(({ path, bytes }) => (
            <Facts key={path}>
              <code>{path}</code>
              {formatBytes(bytes)}
            </Facts>
          ))}
        </Fold>
      )}
    </div>
  );
}
