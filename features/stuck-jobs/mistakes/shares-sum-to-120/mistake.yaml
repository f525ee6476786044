# Adds default without taking its share from anyone.
loses: [west, west-teams]
