loses: [shares]
