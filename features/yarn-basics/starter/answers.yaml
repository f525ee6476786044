# Write each answer after its colon.

# Task 1
totalMB:
availableMB:

# Task 2
finalState:

# Task 5
etlCapacity:
