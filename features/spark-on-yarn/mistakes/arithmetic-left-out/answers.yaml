# Write each answer after its colon.

# Task 3
killedStatus: {{killedStatus}}

# Task 4
starterContainerMB: {{starterHeapMB + 384}}
largestHeapMB: {{maximumMB}}
