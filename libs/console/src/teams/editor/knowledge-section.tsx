import { Library } from 'lucide-react';
import { Section } from '../../editing/setting';
import { Knowledge } from '../../knowledge';
import { EmptyState } from '../../ui';

export function KnowledgeSection({ team }: { team: string | undefined }) {
  if (team === undefined)
    return (
      <EmptyState icon={Library} title="Create the team first">
        You can then give it files that its agents search in every run.
      </EmptyState>
    );
  return (
    <Section
      title="Knowledge"
      description="Files that this team, and no other, searches in every run. Changes here apply at once."
    >
      <Knowledge shelf={{ to: { team }, owner: { team } }} />
    </Section>
  );
}
