import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import { oneOf } from '../../editing/search-parameters';
import { useNames } from '../names';
import { SCOPES, type LessonsSearch } from '../routes';

export type Scope = Pick<LessonsSearch, 'scope' | 'owner'>;

interface Props extends Omit<NativeSelectProps, 'value' | 'onChange'> {
  value: Scope;
  /** As a filter, it also offers whole kinds, and everything. */
  filter?: boolean;
  onChange: (scope: Scope) => void;
}

export function ScopeSelect({ value: { scope, owner }, filter, onChange, ...props }: Props) {
  const names = useNames();
  const groupOf = (kind: 'team' | 'agent', group: string) => ({
    group,
    items: [
      ...(filter ? [{ value: `${kind}/`, label: `Any ${kind}` }] : []),
      ...names.choices(kind).map(({ value, label }) => ({ value: `${kind}/${value}`, label })),
    ],
  });
  return (
    <NativeSelect
      {...props}
      data={[
        ...(filter ? [{ value: '/', label: 'Every scope' }] : []),
        { value: 'user/', label: 'You, in all your teams' },
        groupOf('team', 'Teams'),
        groupOf('agent', 'Agents'),
      ]}
      value={`${scope ?? ''}/${owner ?? ''}`}
      onChange={({ currentTarget }) => {
        const [kind, id = ''] = currentTarget.value.split('/');
        onChange({ scope: oneOf(SCOPES, kind), owner: id || undefined });
      }}
    />
  );
}
