# Fitted by orrery calibrate network to a ping-pong of 24 sizes, with a mean error of 0.1%.
cluster:
  network:
    model: flow
    # Of one link; the measured route had 2.
    link_latency:
      - {from: 0 B, value: 999.73 ns}
    link_bandwidth:
      - {from: 0 B, value: 4.9996 GB/s}
