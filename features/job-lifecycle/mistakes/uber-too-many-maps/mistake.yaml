# By default a job of more than 9 maps is not uberized.
loses: [uber]
