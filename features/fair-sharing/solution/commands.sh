yarn rmadmin -refreshQueues
