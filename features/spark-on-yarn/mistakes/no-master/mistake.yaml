# The script names the master. Jobs with no options run inside spark-submit.
loses: [budget, small-job]
