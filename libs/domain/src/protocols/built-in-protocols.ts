import { protocolSchema, type Protocol, type ProtocolDefinition } from './protocol.js';

type StageDefinition = NonNullable<ProtocolDefinition['stages']>[number];

const FINDINGS =
  'Give each finding its place, what is wrong, how you showed it, and how much it matters. Report only what you can point to.';
const REAL_FINDINGS = 'Each finding names its place, and is true of the work.';

const PLAN: StageDefinition = {
  ...{ id: 'plan', title: 'Plan the work', readOnly: true },
  brief:
    "Read what is there, and write how the mission's goal will be reached: the steps in order, the files that each touches, the risks, and how the result can be checked.",
  criteria: [
    'The steps would reach the goal, and the files and commands that they name exist or are said to be new.',
  ],
};
const TEST: StageDefinition = {
  ...{ id: 'test', title: 'Test the work', colleague: 'tester' },
  brief:
    "Test the work that you build on against the mission's goal, by running it. Add the tests that are missing, at its edges too. Do not mend a fault that you find: keep its test, and report it. To find none is a result too.",
  criteria: [
    'The tests exercise what was asked for and could fail, and the summary says truly which of them pass.',
  ],
};
const REPAIR: StageDefinition = {
  ...{ id: 'repair', title: 'Repair what was found', ifFindings: true },
  brief:
    'Mend each fault that the results before yours report. Where a finding is mistaken, change nothing, and say why.',
  criteria: ['Every reported fault is mended, or is shown to be none.'],
};
const PERSIST: StageDefinition = {
  id: 'work',
  title: 'Work until the checks pass',
  tasks: 'planned',
  most: 1,
  attempts: 10,
};

const DEFINITIONS: ProtocolDefinition[] = [
  {
    name: 'plan',
    suits: 'Most work: split it into tasks, run them, and merge the results.',
    prompt:
      'Write the tasks and their dependencies as you see fit. The engine verifies each, and merges them.',
  },
  {
    name: 'build',
    suits: 'Something new that deserves tests and a review by others than its makers.',
    prompt:
      'Plan only the tasks that produce the work. The engine then has it tested and reviewed as a whole, and has what was found repaired.',
    stages: [
      { id: 'produce', title: 'Produce', tasks: 'planned' },
      TEST,
      {
        ...{ id: 'review', title: 'Review the work', readOnly: true, independent: true },
        brief: `Review the whole of the work that you build on, and repeat any fault that its tests showed. Ask whether it does what was asked, and whether it should be done this way. ${FINDINGS}`,
        criteria: [REAL_FINDINGS],
      },
      REPAIR,
    ],
  },
  {
    name: 'review',
    suits: 'Existing work is to be judged, and not changed.',
    prompt:
      'Plan one task for each reviewer, each with an angle of its own, such as correctness, security or clarity, and name the files. They cannot see one another. Deliver the merged findings in full.',
    stages: [
      {
        ...{
          id: 'review',
          title: 'Review',
          tasks: 'planned',
          least: 2,
          most: 8,
          isolated: true,
          readOnly: true,
        },
        brief: FINDINGS,
        criteria: [REAL_FINDINGS],
      },
      {
        ...{ id: 'findings', title: 'Merge the findings', tasks: 'merge', readOnly: true },
        brief:
          'Merge these reviews into one list, the gravest first. Join findings that are the same, and say how many reviewers made each. Where they disagree, give both views.',
        criteria: ['Every finding of the reviews is in the list, once, and nothing else is.'],
      },
    ],
  },
  {
    name: 'compare',
    suits: 'There are several plausible ways, and the result is worth paying for each.',
    prompt:
      "Plan one task for each candidate, all with the same criteria and checks, and each with an approach of its own. Say in the plan's criteria what makes one better than another: an independent judge goes by those, and only its pick is merged.",
    stages: [
      { id: 'candidate', title: 'Make a candidate', tasks: 'planned', least: 2, most: 6, isolated: true },
      {
        ...{ id: 'judge', title: 'Judge the candidates', readOnly: true, independent: true, picks: true },
        brief:
          "Read every candidate, and judge each on each of the mission's criteria before you compare them. Their order means nothing, and nor does their length. Go by the work, and not by what its maker says of it.",
        criteria: ['Every candidate is judged on the criteria, truly, and the pick follows from that.'],
      },
    ],
  },
  {
    name: 'debate',
    suits: 'A decision or a contested question, where the strongest case for each side should be heard.',
    prompt:
      'Plan one task for each position, and name the position in its brief. They are written independently. The engine runs the rounds of replies and has an independent judge decide. Deliver the judge\'s decision, and keep the dissent under a heading "Dissent".',
    stages: [
      {
        ...{
          id: 'position',
          title: 'State a position',
          tasks: 'planned',
          least: 2,
          most: 5,
          isolated: true,
          readOnly: true,
        },
        brief:
          'Make the strongest honest case for this position, with its evidence, and say what would prove it wrong.',
        criteria: ['It argues the position, and invents no fact.'],
      },
      {
        ...{ id: 'reply', title: 'Reply', tasks: 'replies', isolated: true, readOnly: true },
        brief:
          'Answer the best points of the other sides. Concede what is right. Say only what has not been said.',
        criteria: ['It represents the other sides fairly, and invents no fact.'],
      },
      {
        ...{ id: 'judge', title: 'Judge the debate', readOnly: true, independent: true },
        brief:
          'Decide by the evidence, and not by how many agree or who spoke last. Under "Decision", give the outcome and its reasons. Under "Dissent", give each objection that was not answered, as its side would put it.',
        criteria: [
          'The decision follows from what was argued.',
          'Every objection that still stands is kept as dissent.',
        ],
        checks: ['@summary Decision Dissent'],
      },
    ],
    checks: ['@summary Dissent'],
  },
  {
    name: 'pipeline',
    suits: 'A large or vague piece of work, whose requirements must be fixed before it is done.',
    prompt:
      'Submit no tasks at first. The engine has a plan and the requirements written, and wakes you. Then plan the tasks that carry them out. The engine has the whole verified against the requirements, and repaired.',
    stages: [
      PLAN,
      {
        ...{ id: 'requirements', title: 'Write the requirements', readOnly: true },
        brief:
          'From the goal and the plan, write a numbered list of what must be true of the result, and of what is out of scope.',
        criteria: ['Each requirement can be tested, and together they cover the goal.'],
      },
      { id: 'execute', title: 'Execute', tasks: 'planned' },
      {
        ...{
          id: 'verify',
          title: 'Verify the whole against the requirements',
          readOnly: true,
          independent: true,
        },
        brief: `Test each requirement on the merged work. ${FINDINGS}`,
        criteria: ['Every requirement is tested.', REAL_FINDINGS],
      },
      REPAIR,
    ],
  },
  {
    name: 'persist',
    suits: 'A command decides when the work is done, and getting it to pass may take many tries.',
    prompt:
      "Plan one task. It needs a check, and is given the user's. Its Worker goes on until they pass. After ten rejections the mission fails.",
    stages: [PERSIST],
  },
  {
    name: 'autopilot',
    suits: 'A whole feature from a short description, with as little of the user as possible.',
    prompt:
      'Submit no tasks at first. The engine has an analysis and a plan written, and wakes you. Then plan one task, with a check, that carries out the plan. The engine has it built, tested, reviewed from three angles and repaired.',
    stages: [
      {
        ...{ id: 'analysis', title: 'Analyse the goal', readOnly: true },
        brief:
          'Find out what is asked for, what exists, and what constrains it. State the assumptions that the goal leaves you to make.',
        criteria: ['What it says of the existing work is true, and its assumptions are marked as such.'],
      },
      PLAN,
      PERSIST,
      {
        ...{ id: 'build', title: 'Build the work' },
        brief:
          "Run the project's own build and lint commands, and mend what the new work has broken. If it has none, start the result as its user would.",
        criteria: ['The work builds and starts, as far as it is of a kind that does.'],
      },
      TEST,
      {
        ...{
          id: 'review',
          title: 'Review',
          tasks: 'angles',
          isolated: true,
          readOnly: true,
          independent: true,
        },
        angles: ['whether it does all that was asked, and its tests pass', 'security', 'design and upkeep'],
        brief: `Review the whole of the work that you build on. ${FINDINGS}`,
        criteria: [REAL_FINDINGS],
      },
      REPAIR,
    ],
  },
  {
    name: 'batch',
    suits: 'The same work for each of many rows or files.',
    prompt:
      'Give `cases`, and one task that says what to do for a single case. The engine copies it for each case, with {{id}} replaced by the id of the copy: have each write a file of its own, such as out/{{id}}.json. Say in the brief how results are to be merged, too. The engine merges them in levels, and you are given the top one.',
    stages: [
      { id: 'case', title: 'Do one case', tasks: 'cases' },
      {
        ...{ id: 'merge', title: 'Merge the results', tasks: 'merge' },
        brief:
          "The files of these results are merged already. Combine their summaries into one, as the mission's goal needs it. Count how many cases it covers, keep totals exact, and name each case that stands out.",
        criteria: ['It covers all of the results that it builds on, and its figures agree with theirs.'],
      },
    ],
  },
];

export const BUILT_IN_PROTOCOLS: readonly Protocol[] = DEFINITIONS.map((definition) =>
  protocolSchema.parse(definition),
);
