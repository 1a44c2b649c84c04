name: Careful changes
purpose: Changes to a code base, each tested by two Verifiers.
guidance: Give the tests to tester, and the code to builder.
safety: strict
planApproval: always
limits:
  membersAtOnce: 4
members:
  - id: planner
    role: leader
  - id: builder
    role: worker
    position: Writes the code
    permissions:
      - { effect: deny, tool: run_command, pattern: git push* }
      - { effect: ask, tool: edit, pattern: migrations/* }
  - id: tester
    role: worker
    position: Writes the tests
    reportsTo: builder
  - id: reviewer
    role: verifier
  - id: breaker
    role: verifier
    instructions: Try boundaries and bad input first.
    modes: { deep: true }
