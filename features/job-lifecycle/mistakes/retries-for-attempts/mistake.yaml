# The limit counts the first attempt too.
loses: [retries]
