import { useLocation, useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { useCommand, useLive } from '../api';
import { CodeInput } from '../editing/code-input';
import { InlineForm } from '../editing/inline-form';
import { LeaveGuard } from '../editing/leave-guard';
import { StoredEntry } from '../editing/stored-entry';
import { useDraft } from '../editing/use-draft';
import { Fold, Loaded, Notice, Output, Page, PageHeader } from '../ui';
import { Protocols, SaveProtocol, type Protocol } from './documents';

const EXAMPLE = `name: translate
suits: A text is to be put into another language.
prompt: Plan one task for each chapter, and put the glossary on the whiteboard first.
stages:
  - id: draft
    title: Translate
    tasks: planned
  - id: proof
    title: Proofread
    independent: true
    brief: Read the whole translation against its source, and mend what is wrong.
    criteria:
      - No sentence is missing
`;
const FIELDS = `id, title
tasks: one, planned, cases, angles, replies or merge
brief, criteria, checks: of each task
least, most: how many tasks the lead plans
angles, rounds, mergeBy: for angles, replies and merge
worker, colleague: the id of the member who does it
attempts: rejections after which the mission fails
independent, isolated, readOnly, picks, ifFindings: true or false`;
const NAME = /^name:[ \t]*["']?([\w-]+).*/m;

interface Props {
  /** Left out for a new one. */
  name?: string;
  yaml: string;
  all: Protocol[];
}

function Editor({ name, yaml, all }: Props) {
  const { value, changed, contested, set } = useDraft({ yaml });
  const save = useCommand(SaveProtocol, { inline: true });
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const typed = NAME.exec(value.yaml)?.[1]?.toLowerCase();
  const replaces = typed !== name && all.some((other) => other.name === typed && !other.builtIn);
  async function submit() {
    const id = (await save.run(value))?.saveProtocol.id;
    if (id) await navigate({ to: '/protocols/$name', params: { name: id }, ignoreBlocker: true });
  }
  return (
    <Page>
      <PageHeader
        title={name ? `Edit ${name}` : 'New protocol'}
        description="Every lead is offered it. Missions that have begun keep theirs."
      />
      <InlineForm
        label="Protocol"
        action="Save"
        ready={value.yaml.trim() !== ''}
        command={save}
        onSubmit={submit}
        onClose={() => void navigate({ to: '/protocols' })}
      >
        <CodeInput
          label="YAML"
          minRows={14}
          maxRows={24}
          value={value.yaml}
          onChange={(event) => set({ yaml: event.currentTarget.value })}
        />
        <Fold summary="The fields of a stage">
          <Output>{FIELDS}</Output>
        </Fold>
        {!save.pending && (
          <Notice tone="amber">
            {replaces
              ? `You already have a protocol called ${typed ?? ''}. Saving replaces it.`
              : name && typed && typed !== name
                ? `Under another name it is saved as a copy, and ${name} stays.`
                : name &&
                  contested.length > 0 &&
                  'Someone else has changed or deleted it since you began. Saving puts yours in its place.'}
          </Notice>
        )}
      </InlineForm>
      <LeaveGuard dirty={changed.length > 0} home={pathname} />
    </Page>
  );
}

export function NewProtocolPage() {
  const { from } = useSearch({ from: '/protocols/own/new' });
  return (
    <Loaded live={useLive(Protocols, {})}>
      {({ protocols }) => {
        const source = protocols.find(({ name }) => name === from);
        const copy = source?.yaml.replace(NAME, `name: ${source.name.slice(0, 35)}-copy`);
        return <Editor key={from} yaml={copy ?? EXAMPLE} all={protocols} />;
      }}
    </Loaded>
  );
}

export function EditProtocolPage() {
  const { name } = useParams({ from: '/protocols/$name/edit' });
  const live = useLive(Protocols, {});
  const all = live.data?.protocols;
  return (
    <StoredEntry key={name} live={live} entry={all && (all.find((one) => one.name === name) ?? null)}>
      {(protocol) => <Editor name={name} yaml={protocol?.yaml ?? ''} all={all ?? []} />}
    </StoredEntry>
  );
}
