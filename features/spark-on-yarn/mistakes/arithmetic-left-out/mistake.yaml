# One answer leaves out the rounding, and the other the overhead.
loses: [container-size, largest-heap]
