# Hadoop passes over an element that it does not know.
loses: [limits]
