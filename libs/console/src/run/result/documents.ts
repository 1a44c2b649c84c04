import { graphql, type FragmentOf } from '../../api';

export const ProvenReview = graphql(`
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
      name
      passed
      output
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
`);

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
