# Enlarges the container, which does nothing for a heap that -Xmx fixes.
loses: [heap]
