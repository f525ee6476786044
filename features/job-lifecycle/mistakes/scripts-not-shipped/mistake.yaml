# Without -files, a task's folder has no mapper.sh.
loses: [streaming, other-log]
