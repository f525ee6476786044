# uniq -c prints the count first.
loses: [streaming, other-log]
