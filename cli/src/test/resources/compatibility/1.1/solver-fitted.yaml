# Fitted by orrery calibrate scenario to 5 runs, which it misses by 0.7% on average and 0.9% at worst.
parameters:
  work: 119.7552 s # firm
  serial: 3.065823 s # firm
fitted:
  scenario: true
  guesses: # these can't hide the fit, wherever it is included
      - key: parameters.work
        value: 10 s
        file: solver.yaml
      - key: parameters.serial
        value: 1 s
        file: solver.yaml
# orrery: fit of a scenario, checksum f7659e3c
