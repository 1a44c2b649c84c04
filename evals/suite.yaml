name: standard
labels: model-labelled. A model wrote each submission and named its defect, and the task's hidden grader agrees with every label.
grader:
  files: graders
  command: node .grader/check.mjs
  expect: ALL CHECKS PASSED
