import { Kbd, TextInput } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useEffect, useRef } from 'react';

const fold = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** Whether every word of the search is somewhere in the texts, whatever its case and accents. */
export function matches(search: string, texts: string[]): boolean {
  const words = fold(search).split(/\s+/).filter(Boolean);
  const all = words.length > 0 ? fold(texts.join('\n')) : '';
  return words.every((word) => all.includes(word));
}

interface Props {
  label: string;
  /** As the address has it. That lags behind the keys, so it is only taken while nobody types. */
  value: string;
  onChange: (search: string) => void;
}

export function SearchBox({ label, value, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useHotkeys([['/', () => input.current?.focus(), { usePhysicalKeys: false }]]);
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  return (
    <TextInput
      ref={input}
      type="search"
      flex="1 1 220px"
      aria-label={label}
      aria-keyshortcuts="/"
      placeholder={label}
      leftSection={<Search size={16} />}
      rightSection={
        value ? undefined : (
          <Kbd size="xs" visibleFrom="md" aria-hidden>
            /
          </Kbd>
        )
      }
      rightSectionPointerEvents="none"
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
