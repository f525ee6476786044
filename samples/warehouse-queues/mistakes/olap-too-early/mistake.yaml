loses: [parent-refuses]
