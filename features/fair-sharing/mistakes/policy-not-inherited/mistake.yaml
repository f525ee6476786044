# Expects research to take its policy from root.
loses: [policies]
