# Write each answer after its colon.

# Task 3
killedStatus:

# Task 4
starterContainerMB:
largestHeapMB:
