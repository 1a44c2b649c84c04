import { graphql, type FragmentOf } from '../../api';

const CheckInFull = graphql(`
  fragment CheckInFull on CheckResult {
    name
    passed
    output
    flags
    fault
    failures
    log
  }
`);

export type CheckResult = FragmentOf<typeof CheckInFull>;

export const ProvenReview = graphql(
  `
    fragment ProvenReview on Review {
      id
      task
      attempt
      outcome
      override {
        by
        note
      }
      criteria {
        id
        text
      }
      checkResults {
        ...CheckInFull
      }
      panel {
        agent
        verdict
        findings {
          criterion
          met
          note
          evidence {
            id
            thread
            kind
            tool
          }
        }
      }
    }
  `,
  [CheckInFull],
);

export type Review = FragmentOf<typeof ProvenReview>;

export const Outcome = graphql(
  `
    query Outcome($id: ID!, $review: ID!) {
      mission(id: $id) {
        review(id: $review) {
          ...ProvenReview
        }
        latest: reviews(newestFirst: true, first: 1) {
          nodes {
            text
            ...ProvenReview
          }
        }
        costs(by: agent, first: 200) {
          nodes {
            key
            usage {
              usd
              modelCalls
            }
          }
        }
      }
    }
  `,
  [ProvenReview],
);

export const ChangedFiles = graphql(`
  query ChangedFiles($id: ID!) {
    mission(id: $id) {
      changes {
        from
        to
        fileCount
        files(first: 300) {
          nodes {
            path
            change
          }
        }
      }
    }
  }
`);

export const FileDiff = graphql(`
  query FileDiff($id: ID!, $path: String!) {
    mission(id: $id) {
      changes {
        diff(path: $path)
      }
    }
  }
`);

export const EvidenceText = graphql(`
  query EvidenceText($id: ID!, $thread: ID!, $evidence: ID!) {
    mission(id: $id) {
      evidence(thread: $thread, id: $evidence) {
        tool
        kind
        arguments
        output
        flaw
      }
    }
  }
`);

export const Groundwork = graphql(
  `
    query Groundwork($id: ID!) {
      mission(id: $id) {
        baseline {
          ...CheckInFull
        }
        survey {
          setup
          instructions
          notes
          commands {
            kind
            command
            source
          }
        }
      }
    }
  `,
  [CheckInFull],
);

export const FetchedSources = graphql(`
  query FetchedSources($id: ID!) {
    mission(id: $id) {
      sources(first: 1000) {
        nodes {
          id
          url
          title
          hash
          primary
          fetchedAt
          fetchedBy
          publishedAt
          warnings {
            kind
            text
          }
        }
      }
    }
  }
`);
