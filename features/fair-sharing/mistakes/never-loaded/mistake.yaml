# The script ends before the ResourceManager has noticed the new file.
loses: [queues, shares, limits, small-job, policies, protected]
