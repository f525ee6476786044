# Bash takes the angle brackets for redirections.
loses: [logs]
