# The default store works, until two ResourceManagers write to it.
loses: [fencing]
