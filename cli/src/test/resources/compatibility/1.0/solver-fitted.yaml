# Fitted by orrery calibrate scenario to 5 runs, with a mean error of 0.7%.
parameters:
  work: 119.7552 s  # firm
  serial: 3.065823 s  # firm
