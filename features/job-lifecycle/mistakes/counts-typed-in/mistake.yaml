# The reducer prints this log's counts, whatever it reads.
loses: [other-log]
