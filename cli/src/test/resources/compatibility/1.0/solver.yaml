parameters: {work: 10 s, serial: 1 s}      # first guesses
cluster:
  nodes: 1
  node: {cores: 32}
job: {ranks: 1}
workload:
  steps:
    - compute: work / ranks + serial
