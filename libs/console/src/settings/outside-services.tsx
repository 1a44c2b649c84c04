import { graphql, useLive } from '../api';
import { Panel, Section, Setting } from '../editing/setting';
import { Loaded, StatusBadge } from '../ui';

const OutsideSetup = graphql(`
  query OutsideSetup {
    system {
      embeddingModel
      searchProblem
      mcpServers
      mcpProblem
    }
  }
`);

const Standing = ({ on }: { on: boolean }) =>
  on ? <StatusBadge status="active" label="Set up" /> : <StatusBadge status="offline" label="Not set up" />;

export function OutsideServices() {
  return (
    <Section
      title="Search and outside tools"
      description="These are set in the environment that Musterlog starts in."
    >
      <Loaded live={useLive(OutsideSetup, {})}>
        {({ system: { embeddingModel, searchProblem, mcpServers, mcpProblem } }) => (
          <Panel>
            <Setting
              label="Embedding model"
              meaning={
                embeddingModel ??
                'Knowledge is searched by full text alone. Set MUSTERLOG_EMBEDDING_MODEL to search by meaning too.'
              }
              layout="end"
            >
              <Standing on={embeddingModel !== null} />
            </Setting>
            <Setting
              label="Web search"
              meaning={searchProblem ?? 'Agents with the search toolkit can search the web.'}
              layout="end"
            >
              <Standing on={searchProblem === null} />
            </Setting>
            <Setting
              label="MCP servers"
              meaning={
                mcpProblem ??
                (mcpServers.join(', ') ||
                  'List them in a file that MUSTERLOG_MCP_CONFIG names, and then give them to agents.')
              }
              layout="end"
            >
              {mcpProblem ? (
                <StatusBadge status="failed" label="Not readable" />
              ) : (
                <Standing on={mcpServers.length > 0} />
              )}
            </Setting>
          </Panel>
        )}
      </Loaded>
    </Section>
  );
}
