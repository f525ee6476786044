# A user limit stops one user. The next one takes the queue past its peak.
loses: [ceiling]
