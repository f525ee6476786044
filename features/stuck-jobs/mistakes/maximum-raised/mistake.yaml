# Raises the maximum allocation, which the largest node caps anyway.
loses: [north]
